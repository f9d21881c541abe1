//! limn2d beside the plain-macroquad baselines, in one window. Frames are drawn to completion, and not presented.

use limn2d::Stage;
use limn2d::macroquad::prelude::{Color, IVec2, get_screen_data, ivec2, next_frame};

use crate::baseline::{Baseline, Method, Sprites};
use crate::timing::{Filter, Samples, jiggle, median, milliseconds};
use crate::workloads::{SIZE, Workload, YELLOW};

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
        let (name, (ours, cpu)) = (workload.name(), time_ours(&mut stage, workload));
        let taps = time_theirs(&mut stage, &baseline, workload, Method::Taps);
        if workload.width == 0 {
            println!("| {name} | {ours:.2} | {cpu:.2} | {taps:.2} | | {:.1}x | | | |", taps / ours);
            continue;
        }
        let flood = time_theirs(&mut stage, &baseline, workload, Method::Flood);
        let (our_bare, their_bare) =
            (time_ours(&mut stage, &all[0]).0, time_theirs(&mut stage, &baseline, &all[0], Method::Taps));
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

/// The median milliseconds of a whole frame, and of its CPU part.
fn time_ours(stage: &mut Stage, workload: &Workload) -> (f64, f64) {
    stage.scene = workload.scene();
    let (ids, mut cpu) = (Vec::from_iter(stage.scene.children(None)), Samples::default());
    let whole = median(|frame| {
        let submitted = milliseconds(|| {
            jiggle(&mut stage.scene, &ids, frame);
            stage.update(1.0 / 60.0);
            stage.draw();
        });
        cpu.add(submitted);
        submitted + milliseconds(|| stage.finish())
    });
    (whole, cpu.median())
}

fn time_theirs(stage: &mut Stage, baseline: &Baseline, workload: &Workload, method: Method) -> f64 {
    let sprites = Sprites::new(workload);
    median(|frame| {
        milliseconds(|| {
            baseline.draw(&sprites, method, (frame % 2) as f32);
            stage.finish();
        })
    })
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

/// Each pixel outside every body and within `width - 0.5` of one, with the alpha of the art over it.
fn true_ring(workload: &Workload) -> Vec<(IVec2, f32)> {
    let grid = |size: IVec2| (0..size.y).flat_map(move |y| (0..size.x).map(move |x| ivec2(x, y)));
    let index = |p: IVec2| (p.cmpge(IVec2::ZERO).all() && p.cmplt(SIZE).all()).then_some((p.y * SIZE.x + p.x) as usize);
    let count = SIZE.element_product() as usize;
    let (mut body, mut near, mut clear) = (vec![false; count], vec![false; count], vec![1.0; count]);
    for sprite in &workload.sprites {
        let art = &workload.images[sprite.image].1;
        let size = ivec2(art.width() as i32, art.height() as i32);
        for (texel, i) in grid(size).filter_map(|texel| Some((texel, index(sprite.centre - size / 2 + texel)?))) {
            let alpha = art.pixel(texel.x as u32, texel.y as u32)[3];
            body[i] |= alpha >= 128;
            clear[i] *= 1.0 - f32::from(alpha) / 255.0;
        }
    }
    let (width, is_body) = (workload.width as i32, |p| index(p).is_some_and(|i| body[i]));
    let disc: Vec<_> = grid(IVec2::splat(2 * width))
        .map(|p| p - width)
        .filter(|p| p.as_vec2().length() <= width as f32 - 0.5)
        .collect();
    for p in
        grid(SIZE).filter(|&p| is_body(p) && !IVec2::AXES.iter().all(|&step| is_body(p + step) && is_body(p - step)))
    {
        disc.iter().filter_map(|&step| index(p + step)).for_each(|i| near[i] = true);
    }
    grid(SIZE).enumerate().filter(|&(i, _)| near[i] && !body[i]).map(|(i, p)| (p, 1.0 - clear[i])).collect()
}
