//! Seeded art, and what the distance rule says of it, by brute force.

use fastrand::Rng;
use limn2d::macroquad::prelude::{Color, IVec2, Vec2, ivec2};
use limn2d::{Art, Blur, Corners, Effect, Headless, Image, Node, Scene, Sprite};

pub const BACKGROUND: [u8; 4] = [32, 64, 96, 255];

pub fn color([r, g, b, a]: [u8; 4]) -> Color {
    Color::from_rgba(r, g, b, a)
}

pub fn pixels(size: IVec2) -> impl Iterator<Item = IVec2> + Clone {
    (0..size.y).flat_map(move |y| (0..size.x).map(move |x| ivec2(x, y)))
}

pub fn size_of(image: &Image) -> IVec2 {
    ivec2(image.width() as i32, image.height() as i32)
}

/// Transparent outside the image.
pub fn at(image: &Image, p: IVec2) -> [u8; 4] {
    if p.cmpge(IVec2::ZERO).all() && p.cmplt(size_of(image)).all() {
        image.pixel(p.x as u32, p.y as u32)
    } else {
        [0; 4]
    }
}

pub fn image(size: IVec2, pixel: impl FnMut(IVec2) -> [u8; 4]) -> Image {
    Image::from_rgba(size.x as u32, size.y as u32, pixels(size).flat_map(pixel).collect()).unwrap()
}

pub fn difference(a: [u8; 4], b: [u8; 4]) -> u8 {
    (0..4).map(|channel| a[channel].abs_diff(b[channel])).max().unwrap()
}

/// Straight `top` over opaque `under`.
pub fn over(top: [u8; 4], under: [u8; 4]) -> [u8; 4] {
    let alpha = f32::from(top[3]) / 255.0;
    let mix =
        |channel: usize| (f32::from(top[channel]) * alpha + f32::from(under[channel]) * (1.0 - alpha)).round() as u8;
    [mix(0), mix(1), mix(2), 255]
}

/// Anti-aliased blobs that run off the border, with holes, a hairline and lone dots.
pub fn random_art(random: &mut Rng, size: IVec2) -> Image {
    let reach = size.min_element() as f32;
    let mut disc = |most: f32| (Vec2::new(random.f32(), random.f32()) * size.as_vec2(), 1.0 + random.f32() * most);
    let blobs = [disc(reach / 2.0), disc(reach / 3.0), disc(reach / 4.0)];
    let holes = [disc(reach / 8.0), disc(2.0)];
    let (hairline, dots) = (random.i32(0..size.y), [0; 3].map(|_| ivec2(random.i32(0..size.x), random.i32(0..size.y))));
    image(size, |p| {
        let coverage = |discs: &[(Vec2, f32)]| {
            discs.iter().map(|(centre, r)| (r - centre.distance(p.as_vec2()) + 0.5).clamp(0.0, 1.0)).fold(0.0, f32::max)
        };
        let inked = dots.contains(&p) || p.y == hairline + p.x / 7;
        let alpha = if inked { 1.0 } else { coverage(&blobs) * (1.0 - coverage(&holes)) };
        [40, 100 + (p.x % 50) as u8, (p.y % 60) as u8, (alpha * 255.0) as u8]
    })
}

/// A node that shows `art` with its top left at `corner`.
pub fn node(art: &Image, corner: IVec2) -> Node {
    Node::new(Sprite { anchor: Some(Vec2::ZERO), ..Sprite::new(art.clone()) }).at(corner.x as f32, corner.y as f32)
}

/// One camera, cleared to [`BACKGROUND`], with no effects.
pub fn plain_scene(size: IVec2) -> Scene {
    let mut scene = Scene::new(size.as_vec2());
    scene.cameras[0].clear = Some(color(BACKGROUND));
    scene.cameras[0].effects.clear();
    scene
}

/// The same picture from fresh images, each with its top left where it was. With a `dot` far below it, out of view, art
/// is too large for a distance field.
fn with_fresh_art(scene: &Scene, dot: bool) -> Scene {
    let mut scene = scene.clone();
    let mut copies: Vec<(Image, Image)> = Vec::new();
    for id in scene.nodes().collect::<Vec<_>>() {
        let Some(Sprite { art: Art::Image(art), .. }) = scene[id].sprite.as_deref_mut() else { continue };
        if !copies.iter().any(|(original, _)| original == art) {
            let rows = if dot { 5500.min((1 << 22) / art.width()) } else { 0 };
            let mut rgba = [art.rgba(), &vec![0; (4 * rows * art.width()) as usize]].concat();
            *rgba.last_mut().unwrap() |= 255 * u8::from(dot);
            copies.push((art.clone(), Image::from_rgba(art.width(), art.height() + rows, rgba).unwrap()));
        }
        *art = copies.iter().find(|(original, _)| original == art).unwrap().1.clone();
    }
    scene
}

/// One frame with each way of dilating a body: from its distance field, and from its contour's segments.
/// The second also has its art [drawn twice](with_art_drawn_twice).
#[track_caller]
pub fn render_both_ways(gl: &mut Headless, scene: &Scene) -> [Image; 2] {
    [true, false].map(|from_fields| {
        let scene = with_fresh_art(scene, !from_fields);
        let (width, height) = (scene.size.x as u32, scene.size.y as u32);
        // Once all the art is on the GPU, only fields are left to upload.
        let mut gathered = scene.clone();
        gathered.cameras[0].effects.clear();
        scene.nodes().for_each(|id| gathered[id].position = scene.cameras[0].position);
        gl.draw(&gathered, width, height).unwrap();
        let stats = gl.draw(&scene, width, height).unwrap();
        // The widest rings and the widest art never have fields.
        let own_widths = scene.nodes().filter_map(|id| scene[id].outline.as_ref()?.width);
        let is_huge = width > 16_000 || own_widths.reduce(f32::min).is_some_and(|narrowest| narrowest > 132.0);
        let has_a_ring = stats.passes > 1;
        assert_eq!(stats.uploaded_texels > 0, from_fields && has_a_ring && !is_huge);
        render(gl, &if from_fields { scene.clone() } else { with_art_drawn_twice(&scene) })
    })
}

/// The same picture by the longer way, which outlined art takes when other art comes after it. Only a camera's first
/// effect can hold art back, so this puts one that does nothing before it.
pub fn with_art_drawn_twice(scene: &Scene) -> Scene {
    let mut scene = scene.clone();
    scene.cameras[0].effects.insert(0, Effect::Blur(Blur { radius: 0.0 }));
    scene
}

pub fn render(gl: &mut Headless, scene: &Scene) -> Image {
    gl.render(scene, scene.size.x as u32, scene.size.y as u32).unwrap()
}

/// One frame at the design size, from a renderer that has drawn nothing before.
pub fn draw(scene: &Scene) -> Image {
    render(&mut Headless::new().unwrap(), scene)
}

pub fn distance(corners: Corners, offset: IVec2) -> f32 {
    match corners {
        Corners::Round => offset.as_vec2().length(),
        Corners::Square => offset.abs().max_element() as f32,
        Corners::Diamond => offset.abs().element_sum() as f32,
    }
}

/// A set of pixels, kept as those of them that have a neighbour outside it.
pub struct Rim(Vec<IVec2>);

impl Rim {
    /// Of the pixels in a box for which `inside` holds.
    pub fn of(corner: IVec2, size: IVec2, inside: impl Fn(IVec2) -> bool) -> Self {
        let on_rim = |&p: &IVec2| inside(p) && pixels(IVec2::splat(3)).any(|step| !inside(p + step - 1));
        Self(pixels(size).map(|p| p + corner).filter(on_rim).collect())
    }

    pub fn distance(&self, corners: Corners, from: IVec2) -> f32 {
        self.0.iter().map(|&p| distance(corners, p - from)).fold(f32::MAX, f32::min)
    }
}

/// What the distance rule says of a pixel `d` from the body, for a band from `gap` to `gap + width`.
/// `None` where either is allowed.
pub fn is_inked(corners: Corners, d: f32, gap: f32, width: f32, softness: f32) -> Option<bool> {
    let (slack_in, slack_out) = if corners == Corners::Round { (0.5, 1.25) } else { (0.0, 1e-3) };
    let touching = gap == 0.0 && d == 1.0 && width >= 1.0;
    if touching || d <= gap + width - slack_in && (gap == 0.0 || d >= gap + slack_out) {
        Some(true)
    } else {
        (d >= gap + width + softness + slack_out || d <= gap - slack_in).then_some(false)
    }
}

/// Fails if more than `allowed` pixels are further than `tolerance` from what is expected of them, and then saves the
/// picture with those pixels in magenta.
#[track_caller]
pub fn assert_matches(
    name: &str,
    actual: &Image,
    tolerance: u8,
    allowed: usize,
    expected: impl Fn(IVec2) -> Option<[u8; 4]>,
) {
    let is_wrong = |p| expected(p).is_some_and(|expected| difference(expected, at(actual, p)) > tolerance);
    let wrong: Vec<_> = pixels(size_of(actual)).filter(|&p| is_wrong(p)).collect();
    if wrong.len() > allowed {
        let marked = image(size_of(actual), |p| if is_wrong(p) { [255, 0, 255, 255] } else { at(actual, p) });
        let path =
            std::path::Path::new(env!("CARGO_TARGET_TMPDIR")).join(format!("{}.png", name.replace([' ', '/'], "-")));
        image::save_buffer(&path, marked.rgba(), marked.width(), marked.height(), image::ColorType::Rgba8).ok();
        let (count, p) = (wrong.len(), wrong[0]);
        panic!(
            "{name}: {count} wrong pixels, {allowed} allowed; {p} is {:?}, not {:?}; see {}",
            at(actual, p),
            expected(p),
            path.display()
        );
    }
}
