//! Every outline mode against a brute-force distance.

use fastrand::Rng;
use limn2d::macroquad::prelude::{IVec2, Rect, ivec2};
use limn2d::{Corners, Effect, Filter, Headless, Image, Outline, OutlineUnits, Overlap, Scene, Show};

use crate::oracle::{
    Rim, assert_matches, at, color, image, is_inked, node, over, pixels, plain_scene, random_art, render,
    render_both_ways, size_of,
};

const GOLD: [u8; 4] = [255, 212, 0, 255];
const INKS: [[u8; 4]; 4] = [GOLD, [255, 0, 0, 255], [0, 255, 255, 255], [255, 255, 255, 255]];

#[derive(Clone)]
struct Figure {
    art: Image,
    corner: IVec2,
    /// Its colour and width. `None` is not outlined.
    ring: Option<([u8; 4], f32)>,
}

#[derive(Clone)]
struct Case {
    size: IVec2,
    figures: Vec<Figure>,
    outline: Outline,
    zoom: i32,
    /// The viewport's corner and size, in pixels.
    viewport: (IVec2, IVec2),
}

impl Case {
    fn new(size: IVec2, figures: Vec<Figure>) -> Self {
        Self { size, figures, outline: Outline::default(), zoom: 1, viewport: (IVec2::ZERO, size) }
    }

    /// Scattered over the view and just outside it.
    fn random(random: &mut Rng, size: IVec2, count: usize, ring: impl Fn(usize) -> Option<([u8; 4], f32)>) -> Self {
        let figure = |index| {
            let art_size = ivec2(random.i32(8..90), random.i32(8..90));
            let corner = ivec2(random.i32(-art_size.x - 3..size.x + 3), random.i32(-art_size.y / 2..size.y));
            Figure { art: random_art(random, art_size), corner, ring: ring(index) }
        };
        Self::new(size, (0..count).map(figure).collect())
    }

    fn scene(&self) -> Scene {
        let mut scene = plain_scene(self.size);
        let (corner, size) = (self.viewport.0.as_vec2(), self.viewport.1.as_vec2());
        let (fraction, part) = (corner / scene.size, size / scene.size);
        scene.filter = if self.zoom == 1 { Filter::Linear } else { Filter::Nearest };
        scene.cameras[0].zoom = self.zoom as f32;
        scene.cameras[0].position = (corner + size / 2.0) / self.zoom as f32;
        scene.cameras[0].viewport = Rect::new(fraction.x, fraction.y, part.x, part.y);
        for figure in &self.figures {
            let id = scene.spawn(node(&figure.art, figure.corner));
            if let Some((ink, width)) = figure.ring {
                scene[id].set_outline(color(ink), width);
            }
        }
        scene
    }

    fn is_body(&self, figure: &Figure, p: IVec2) -> bool {
        let threshold = if figure.ring.is_some() { self.outline.threshold } else { 0.5 };
        f32::from(at(&figure.art, p.div_euclid(IVec2::splat(self.zoom)) - figure.corner)[3]) / 255.0 >= threshold
    }

    fn art_at(&self, figure: &Figure, p: IVec2) -> [u8; 4] {
        at(&figure.art, p.div_euclid(IVec2::splat(self.zoom)) - figure.corner)
    }

    /// Whether a figure's ring and fill may show at a pixel, given what covers the figure there.
    fn shows(&self, owner: usize, p: IVec2) -> bool {
        let is_covered = self.figures[owner + 1..].iter().any(|later| later.ring.is_none() && self.is_body(later, p));
        self.outline.show == Show::Always || is_covered == (self.outline.show == Show::Hidden)
    }

    /// The colour that one group lays on a pixel. `None` where the rule leaves it open.
    fn ink(&self, group: &[(usize, Rim)], p: IVec2) -> Option<[u8; 4]> {
        let Outline { corners, gap, softness, fill, units, .. } = self.outline;
        let unit = if units == OutlineUnits::World { self.zoom as f32 } else { 1.0 };
        let owners =
            |p| group.iter().map(|(index, _)| *index).filter(move |&index| self.is_body(&self.figures[index], p));
        if owners(p).next().is_some() {
            let near = pixels(IVec2::splat(5)).map(|step| step - 2).filter(|step| step.length_squared() <= 4);
            let is_deep = near.map(|step| p + step).all(|p| owners(p).next().is_some());
            let fill = fill.filter(|_| owners(p).any(|owner| self.shows(owner, p)));
            return is_deep.then(|| fill.map_or([0; 4], Into::into));
        }
        let ring = |(index, rim): &(usize, Rim)| (*index, rim.distance(corners, p), self.figures[*index].ring.unwrap());
        let mut rings: Vec<_> = group.iter().map(ring).collect();
        let nearest = rings.iter().map(|(_, d, _)| *d).fold(f32::MAX, f32::min);
        if gap > 0.0 && !is_inked(corners, nearest, gap * unit, 1e9, 0.0)? {
            return Some([0; 4]);
        }
        rings.retain(|(owner, ..)| self.shows(*owner, p));
        rings.sort_by(|(_, d1, (_, w1)), (_, d2, (_, w2))| (d1 - w1 * unit).total_cmp(&(d2 - w2 * unit)));
        let Some(&(_, d, (ink, width))) = rings.first() else { return Some([0; 4]) };
        let is_close =
            rings[1..].iter().any(|&(_, d2, (other, w2))| other != ink && d2 - w2 * unit < d - width * unit + 1.0);
        match is_inked(corners, d, gap * unit, width * unit, softness * unit)? {
            false => Some([0; 4]),
            true => (!is_close).then_some(ink),
        }
    }

    #[track_caller]
    fn check(&self, gl: &mut Headless, name: &str) {
        let mut scene = self.scene();
        let plain = render(gl, &scene);
        scene.cameras[0].effects.push(Effect::Outline(self.outline.clone()));
        let pictures = render_both_ways(gl, &scene);

        let outlined = self.figures.iter().enumerate().filter(|(_, figure)| figure.ring.is_some());
        let rim = |figure: &Figure| {
            Rim::of(figure.corner * self.zoom, size_of(&figure.art) * self.zoom, |p| self.is_body(figure, p))
        };
        let rims: Vec<_> = outlined.map(|(index, figure)| (index, rim(figure))).collect();
        let separate = self.outline.overlap == Overlap::Separate;
        let paint = |p: IVec2, under: Option<[u8; 4]>, group: &[(usize, Rim)]| {
            // The outlined art that lies over this group's ring.
            let first = group[0].0;
            let above = self.figures[first..]
                .iter()
                .filter(|figure| figure.ring.is_some())
                .map(|figure| self.art_at(figure, p));
            let above: Vec<_> = above.filter(|texel| texel[3] > 0).collect();
            let is_soft = !above.is_empty() && above.iter().all(|texel| texel[3] < 255);
            if separate
                && self.figures[first + 1..].iter().any(|later| later.ring.is_some() && self.art_at(later, p)[3] == 255)
            {
                return under;
            }
            let ink = self.ink(group, p)?;
            let is_plain = self.outline.fill.is_none()
                && self.figures.iter().all(|f| f.ring.is_some() || self.art_at(f, p)[3] == 0);
            // A pixel that is nearly body, with more all round it, is on its way to being a translucent part.
            let is_nearly_body = |p| self.figures.iter().any(|f| f.ring.is_some() && self.art_at(f, p)[3] > 85);
            match ink[3] {
                _ if is_soft && pixels(IVec2::splat(3)).all(|step| is_nearly_body(p + step - 1)) => None,
                255 if is_soft => is_plain.then(|| above.iter().fold(ink, |under, art| over(*art, under))),
                // A ring that is not wholly there may still lie under a soft edge.
                _ if is_soft && !(ink[3] == 0 && is_plain && above.iter().all(|texel| texel[3] < 128)) => None,
                255 if above.is_empty() => Some(ink),
                _ if self.outline.fill.is_some() && above.len() > 1 => None,
                _ => under.map(|under| over(ink, under)),
            }
        };
        let expect = |p: IVec2| {
            let in_view = p.cmpge(self.viewport.0).all() && p.cmplt(self.viewport.0 + self.viewport.1).all();
            let groups = rims.chunks(if separate { 1 } else { rims.len().max(1) }).filter(|_| in_view);
            let mut shown = Some(at(&plain, p));
            groups.for_each(|group| shown = paint(p, shown, group));
            shown
        };
        let expected: Vec<_> = pixels(self.size).map(expect).collect();
        let ring = pixels(self.size).zip(&expected).filter(|(p, expected)| **expected != Some(at(&plain, *p))).count();
        let allowed = if self.outline.corners == Corners::Round { ring / 1000 } else { 0 };
        for (way, picture) in ["from fields", "from segments"].iter().zip(&pictures) {
            assert_matches(&format!("{name} {way}"), picture, 2, allowed, |p| {
                expected[(p.y * self.size.x + p.x) as usize]
            });
        }
    }
}

#[test]
fn round_rings_are_exact_from_1_to_256() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut Rng::with_seed(1));
    for width in [1.0, 1.5, 2.0, 3.0, 3.9, 4.0, 5.5, 7.5, 8.0, 13.4, 21.0, 32.0, 77.7, 256.0] {
        let mut case = Case::random(random, ivec2(200, 150), 4, |_| Some((GOLD, width)));
        if width > 50.0 {
            case = Case::new(ivec2(width as i32 + 220, 200), case.figures);
        }
        case.check(gl, &format!("round {width}"));
    }
}

#[test]
fn square_and_diamond_rings_are_exact_to_the_pixel() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut Rng::with_seed(2));
    for corners in [Corners::Square, Corners::Diamond] {
        for width in [1.0, 2.0, 2.7, 9.0, 30.0] {
            let mut case = Case::random(random, ivec2(160, 120), 3, |_| Some((GOLD, width)));
            case.outline.corners = corners;
            case.check(gl, &format!("{corners:?} {width}"));
        }
    }
}

#[test]
fn pictures_wider_than_2048_are_exact_at_their_far_end() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut Rng::with_seed(3));
    for width in [1.0, 9.0] {
        let figure =
            |x| Figure { art: random_art(random, ivec2(30, 24)), corner: ivec2(x, 8), ring: Some((GOLD, width)) };
        Case::new(ivec2(4200, 40), [5, 1031, 2077, 4160].map(figure).into()).check(gl, &format!("wide {width}"));
    }
}

#[test]
fn a_ring_spans_a_picture_as_wide_as_the_largest_texture() {
    let art = image(ivec2(16_384, 2), |p| [9, 9, 9, 255 * u8::from(p.x % 4000 < 3 || p.x > 16_330 && p.x % 9 == 0)]);
    Case::new(ivec2(16_384, 12), vec![Figure { art, corner: ivec2(0, 5), ring: Some((GOLD, 5.0)) }])
        .check(&mut Headless::new().unwrap(), "widest");
}

#[test]
fn a_dot_outside_the_view_shows_its_ring_and_the_views_edge_makes_none() {
    let gl = &mut Headless::new().unwrap();
    let figure = |size, corner| Figure { art: image(size, |_| [9, 9, 9, 255]), corner, ring: Some((GOLD, 12.0)) };
    let case =
        Case::new(ivec2(64, 64), vec![figure(IVec2::ONE, ivec2(-6, 10)), figure(ivec2(200, 200), ivec2(30, 30))]);
    case.check(gl, "outside");
    let mut scene = case.scene();
    scene.cameras[0].effects.push(Effect::Outline(Outline::default()));
    let picture = render(gl, &scene);
    assert_eq!([picture.pixel(2, 10), picture.pixel(63, 63)], [GOLD, [9, 9, 9, 255]]);
}

#[test]
fn the_deepest_ring_wins_where_styles_meet() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut Rng::with_seed(4));
    for widths in [[2.0; 3], [8.0; 3], [32.0; 3], [1.0, 3.0, 2.0], [2.0, 24.0, 9.0], [20.0, 8.0, 40.0]] {
        Case::random(random, ivec2(200, 150), 7, |i| Some((INKS[i % 4], widths[i % 3])))
            .check(gl, &format!("styles {widths:?}"));
    }
}

#[test]
fn rings_of_one_colour_and_several_widths_join() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut Rng::with_seed(9));
    for widths in [[1.0, 3.0, 2.0], [2.0, 24.0, 9.0], [20.0, 8.0, 40.0]] {
        Case::random(random, ivec2(200, 150), 5, |i| Some((GOLD, widths[i % 3])))
            .check(gl, &format!("widths {widths:?}"));
    }
}

#[test]
fn a_crowd_of_large_solid_bodies_has_exact_wide_rings() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut Rng::with_seed(10));
    let art =
        image(ivec2(60, 60), |p| [9, 9, 9, 255 * u8::from((p - 30).length_squared() < 800 || p.max_element() < 30)]);
    for (corners, width) in
        [(Corners::Round, 12.0), (Corners::Round, 23.2), (Corners::Square, 17.0), (Corners::Diamond, 33.0)]
    {
        let figure = |_| Figure {
            art: art.clone(),
            corner: ivec2(random.i32(-30..230), random.i32(-30..130)),
            ring: Some((GOLD, width)),
        };
        let case = Case::new(ivec2(260, 160), (0..5).map(figure).collect());
        Case { outline: Outline { corners, ..Outline::default() }, ..case }
            .check(gl, &format!("solid {corners:?} {width}"));
    }
}

#[test]
fn copies_of_one_small_sprite_each_keep_their_own_ring() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut Rng::with_seed(11));
    let art = random_art(random, ivec2(12, 12));
    for (overlap, styles) in [(Overlap::Merge, 1), (Overlap::Merge, 3), (Overlap::Separate, 1)] {
        let figure = |i: usize| Figure {
            art: art.clone(),
            corner: ivec2(random.i32(-9..120), random.i32(-9..90)),
            ring: (i % 4 != 3).then_some((INKS[i % styles], 2.0 + (i % styles) as f32)),
        };
        let case = Case::new(ivec2(120, 90), (0..40).map(figure).collect());
        Case { outline: Outline { overlap, ..Outline::default() }, ..case }
            .check(gl, &format!("copies {overlap:?} {styles}"));
    }
}

#[test]
fn each_option_follows_the_rule() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut Rng::with_seed(5));
    let (plain, fill) = (Outline::default, Some(color([255, 0, 128, 128])));
    let options = [
        ("threshold low", Outline { threshold: 0.1, ..plain() }),
        ("threshold high", Outline { threshold: 1.0, ..plain() }),
        ("gap", Outline { gap: 3.0, ..plain() }),
        ("wide gap", Outline { gap: 12.0, ..plain() }),
        ("square gap", Outline { gap: 2.0, corners: Corners::Square, ..plain() }),
        ("softness", Outline { softness: 14.0, ..plain() }),
        ("fill", Outline { fill, ..plain() }),
        ("visible", Outline { show: Show::Visible, fill, ..plain() }),
        ("hidden", Outline { show: Show::Hidden, fill, ..plain() }),
        ("separate", Outline { overlap: Overlap::Separate, ..plain() }),
        ("separate visible", Outline { overlap: Overlap::Separate, show: Show::Visible, ..plain() }),
    ];
    for (name, outline) in options {
        for width in [2.0, 7.0] {
            let case = Case::random(random, ivec2(140, 110), 9, |i| (i % 3 != 2).then_some((INKS[i % 4], width)));
            let mut case = Case { outline: outline.clone(), ..case };
            case.check(gl, &format!("{name} {width}"));
            case.figures.iter_mut().flat_map(|figure| &mut figure.ring).for_each(|(ink, _)| *ink = GOLD);
            case.check(gl, &format!("{name} {width} in one colour"));
        }
    }
}

#[test]
fn any_mix_of_modes_widths_zooms_and_viewports_follows_the_rule() {
    let gl = &mut Headless::new().unwrap();
    for seed in 0..40 {
        let random = &mut Rng::with_seed(seed);
        let widths = [0; 2].map(|_| 1.0 + (random.f32().powi(2) * 60.0).round() / 4.0);
        let (zoom, styles, gap) = (random.i32(1..=3), random.usize(1..=2), if random.u8(..4) == 0 { 3.0 } else { 0.0 });
        let width = |i: usize| widths[if gap > 0.0 { 0 } else { i % styles }];
        let mut case =
            Case::random(random, ivec2(128, 96) / zoom, 5, |i| (i != 3).then_some((INKS[i % styles], width(i))));
        case.outline = Outline {
            corners: random.choice([Corners::Round, Corners::Round, Corners::Square, Corners::Diamond]).unwrap(),
            units: random.choice([OutlineUnits::Screen, OutlineUnits::World]).unwrap(),
            show: random.choice([Show::Always, Show::Always, Show::Visible, Show::Hidden]).unwrap(),
            overlap: random.choice([Overlap::Merge, Overlap::Separate]).unwrap(),
            softness: if random.u8(..4) == 0 { 5.0 } else { 0.0 },
            gap,
            ..Outline::default()
        };
        let corner = ivec2(random.i32(0..20), random.i32(0..20));
        let viewport = (corner, ivec2(128, 96) - corner - ivec2(random.i32(0..20), random.i32(0..20)));
        Case { size: ivec2(128, 96), zoom, viewport, ..case }.check(gl, &format!("mix {seed}"));
    }
}

#[test]
fn many_separate_groups_spill_over_several_sheets() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut Rng::with_seed(6));
    let art = random_art(random, ivec2(9, 9));
    let figure = |i: usize| Figure {
        art: art.clone(),
        corner: ivec2(random.i32(0..150), random.i32(0..100)),
        ring: Some((INKS[i % 4], if i == 0 { 150.0 } else { 4.0 })),
    };
    let case = Case::new(ivec2(160, 110), (0..50).map(figure).collect());
    Case { outline: Outline { overlap: Overlap::Separate, ..Outline::default() }, ..case }.check(gl, "sheets");
}

#[test]
fn rings_that_cannot_meet_each_keep_their_own_width() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut Rng::with_seed(7));
    for widths in [[1.0, 20.0, 3.0], [30.0, 6.0, 12.0]] {
        let figure = |i: usize| Figure {
            art: random_art(random, ivec2(30, 30)),
            corner: ivec2(10 + 90 * i as i32, 30),
            ring: Some((INKS[i], widths[i])),
        };
        Case::new(ivec2(260, 90), (0..3).map(figure).collect()).check(gl, &format!("islands {widths:?}"));
    }
}

#[test]
fn a_wide_translucent_ring_is_painted_once_all_over() {
    let (gl, random) = (&mut Headless::new().unwrap(), &mut Rng::with_seed(8));
    for corners in [Corners::Round, Corners::Square, Corners::Diamond] {
        let figure = Figure {
            art: random_art(random, ivec2(100, 90)),
            corner: ivec2(50, 40),
            ring: Some(([255, 0, 0, 128], 47.0)),
        };
        let case = Case::new(ivec2(210, 190), vec![figure]);
        Case { outline: Outline { corners, ..Outline::default() }, ..case }.check(gl, &format!("flat {corners:?}"));
    }
}
