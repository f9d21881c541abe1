//! limn2d beside the plain-macroquad baselines, in one window. Frames are drawn to completion, and not presented.

use limn2d::Stage;
use limn2d::macroquad::prelude::{Color, IVec2, Vec2, get_screen_data, ivec2, next_frame};

use crate::baseline::{Baseline, Method, Sprites};
use crate::timing::{Filter, Samples, jiggle, milliseconds};
use crate::workloads::{Art, SIZE, Workload, YELLOW};

pub async fn run(filter: Filter) {
    let baseline = Baseline::new();
    let mut stage = Stage::new(limn2d::Scene::default());
    println!("\n## Beside plain macroquad, on {}\n", stage.renderer());
    println!(
        "| work | limn2d ms | its CPU ms | 8 taps ms | flood ms | frame vs taps | frame vs flood | outline cost, ours / taps / flood | ring missed %, ours / taps / flood |"
    );
    println!("|---|---|---|---|---|---|---|---|---|");
    let all = Workload::all();
    for workload in all.iter().filter(|workload| filter.wants(&format!("peers {}", workload.name()))) {
        let name = workload.name();
        if workload.width == 0 {
            let [(ours, cpu), (taps, _)] =
                in_turns(&mut stage, [&mut limn2d(workload), &mut baseline.frames(workload, Method::Taps)]);
            println!("| {name} | {ours:.2} | {cpu:.2} | {taps:.2} | | {:.1}x | | | |", taps / ours);
            continue;
        }
        let bare = all.iter().find(|other| (other.kind, other.art) == ("trees", workload.art)).unwrap();
        let [(ours, cpu), (our_bare, _), (taps, _), (flood, _), (their_bare, _)] = in_turns(
            &mut stage,
            [
                &mut limn2d(workload),
                &mut limn2d(bare),
                &mut baseline.frames(workload, Method::Taps),
                &mut baseline.frames(workload, Method::Flood),
                &mut baseline.frames(bare, Method::Taps),
            ],
        );
        let costs = format!("{:.2} / {:.2} / {:.2}", ours - our_bare, taps - their_bare, flood - their_bare);
        let missed =
            if workload.kind == "colours" { String::new() } else { missed(&mut stage, &baseline, workload).await };
        println!(
            "| {name} | {ours:.2} | {cpu:.2} | {taps:.2} | {flood:.2} | {:.1}x | {:.1}x | {costs} | {missed} |",
            taps / ours,
            flood / ours
        );
    }
}

/// Draws a frame, given how many it has drawn before.
type Contender<'a> = &'a mut dyn FnMut(&mut Stage, usize);

fn limn2d(workload: &Workload) -> impl FnMut(&mut Stage, usize) {
    let mut scene = workload.scene();
    let ids = Vec::from_iter(scene.children(None));
    move |stage, frame| {
        std::mem::swap(&mut stage.scene, &mut scene);
        jiggle(&mut stage.scene, &ids, frame);
        stage.update(1.0 / 60.0);
        stage.draw();
        std::mem::swap(&mut stage.scene, &mut scene);
    }
}

impl Baseline {
    fn frames(&self, workload: &Workload, method: Method) -> impl FnMut(&mut Stage, usize) {
        let sprites = Sprites::new(workload);
        move |_, frame| self.draw(&sprites, method, (frame % 2) as f32)
    }
}

/// For each, the median milliseconds of a whole frame and of its CPU part. They take turns, so that a host whose speed
/// drifts treats them alike.
fn in_turns<const N: usize>(stage: &mut Stage, mut contenders: [Contender; N]) -> [(f64, f64); N] {
    const ROUNDS: usize = 7;
    const TURN_MS: f64 = 100.0;
    let mut times: [(Samples, Samples); N] = std::array::from_fn(|_| Default::default());
    for _ in 0..ROUNDS {
        for (draw, (whole, cpu)) in contenders.iter_mut().zip(&mut times) {
            let (first, mut spent) = (whole.count(), 0.0);
            while spent < TURN_MS || whole.count() < first + 2 {
                let submitted = milliseconds(|| draw(stage, whole.count()));
                let finished = submitted + milliseconds(|| stage.finish());
                cpu.add(submitted);
                whole.add(finished);
                spent += finished;
            }
        }
    }
    times.map(|(whole, cpu)| (whole.median(), cpu.median()))
}

/// The share of the true ring that each method leaves out, with only the outlined sprites drawn.
async fn missed(stage: &mut Stage, baseline: &Baseline, workload: &Workload) -> String {
    let mut workload = workload.clone();
    workload.sprites.retain(|sprite| sprite.outline.is_some());
    let (ring, sprites) = (true_ring(&workload), Sprites::new(&workload));
    stage.scene = workload.scene();
    let mut shares = Vec::new();
    for method in [None, Some(Method::Taps), Some(Method::Flood)] {
        match method {
            Some(method) => baseline.draw(&sprites, method, 0.0),
            None => drop(stage.draw()),
        }
        let picture = get_screen_data();
        // The art's soft edge may lie over the ring, and tint it by as much as its alpha.
        let is_missed = |(p, alpha): &&(IVec2, f32)| {
            let error =
                picture.get_pixel(p.x as u32, (SIZE.y - 1 - p.y) as u32).to_vec() - Color::from_hex(YELLOW).to_vec();
            error.truncate().abs().max_element() > 0.125 + alpha
        };
        shares.push(format!("{:.2}", 100.0 * ring.iter().filter(is_missed).count() as f32 / ring.len() as f32));
        next_frame().await;
    }
    shares.join(" / ")
}

/// Each pixel outside every body and within its width of one, less a margin, with the alpha of the art over it.
fn true_ring(workload: &Workload) -> Vec<(IVec2, f32)> {
    let grid = |size: IVec2| (0..size.y).flat_map(move |y| (0..size.x).map(move |x| ivec2(x, y)));
    let index = |p: IVec2| (p.cmpge(IVec2::ZERO).all() && p.cmplt(SIZE).all()).then_some((p.y * SIZE.x + p.x) as usize);
    let count = SIZE.element_product() as usize;
    let (mut body, mut near, mut clear) = (vec![false; count], vec![false; count], vec![1.0; count]);
    for sprite in &workload.sprites {
        let art = &workload.images[sprite.image].1;
        let size = ivec2(art.width() as i32, art.height() as i32);
        let alpha = |texel: IVec2| {
            let is_inside = texel.cmpge(IVec2::ZERO).all() && texel.cmplt(size).all();
            if is_inside { f32::from(art.pixel(texel.x as u32, texel.y as u32)[3]) / 255.0 } else { 0.0 }
        };
        let reach = (size.as_vec2().length() * sprite.scale / 2.0) as i32 + 2;
        let near = grid(IVec2::splat(2 * reach)).map(|step| sprite.centre.as_ivec2() + step - reach);
        for (p, i) in near.filter_map(|p| Some((p, index(p)?))) {
            let away = Vec2::from_angle(-sprite.rotation.to_radians()).rotate(p.as_vec2() + 0.5 - sprite.centre);
            let at = away / sprite.scale + size.as_vec2() / 2.0 - 0.5;
            let weight = |texel: IVec2| (1.0 - (texel.as_vec2() - at).abs()).element_product();
            let four = grid(IVec2::splat(2)).map(|step| at.floor().as_ivec2() + step);
            let sampled: f32 = four.map(|texel| alpha(texel) * weight(texel)).sum();
            body[i] |= sampled >= 0.5;
            clear[i] *= 1.0 - sampled;
        }
    }
    let (width, is_body) = (workload.width as i32, |p| index(p).is_some_and(|i| body[i]));
    // Where art is resampled, a pixel at the threshold may fall on either side of it.
    let margin = if workload.art == Art::Pixel { 0.5 } else { 1.0 };
    let disc: Vec<_> = grid(IVec2::splat(2 * width))
        .map(|p| p - width)
        .filter(|p| p.as_vec2().length() <= width as f32 - margin)
        .collect();
    for p in
        grid(SIZE).filter(|&p| is_body(p) && !IVec2::AXES.iter().all(|&step| is_body(p + step) && is_body(p - step)))
    {
        disc.iter().filter_map(|&step| index(p + step)).for_each(|i| near[i] = true);
    }
    grid(SIZE).enumerate().filter(|&(i, _)| near[i] && !body[i]).map(|(i, p)| (p, 1.0 - clear[i])).collect()
}
