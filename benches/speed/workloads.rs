//! The scenes that limn2d and its peers all draw: trees of 128x160 and stars of 16x16, scattered at 1920x1080.

use std::f32::consts::TAU;
use std::path::Path;

use fastrand::Rng;
use limn2d::macroquad::prelude::{IVec2, Vec2, ivec2, vec2};
use limn2d::{Files, Image, Scene};

pub const SIZE: IVec2 = ivec2(1920, 1080);
pub const BACKGROUND: u32 = 0x204060;
pub const YELLOW: u32 = 0xffd400;
pub const COLOURS: [u32; 8] = [0xff0000, 0xff8000, YELLOW, 0x80ff00, 0x00ffff, 0x8080ff, 0xff00ff, 0xffffff];

/// Averages 8x8 samples of `paint` for each pixel.
pub fn draw(size: IVec2, paint: impl Fn(Vec2) -> Option<u32>) -> Image {
    let grid = |size: IVec2| (0..size.y).flat_map(move |y| (0..size.x).map(move |x| vec2(x as f32, y as f32)));
    let pixel = |corner: Vec2| {
        let inks: Vec<_> = grid(IVec2::splat(8)).filter_map(|step| paint(corner + (step + 0.5) / 8.0)).collect();
        let mean =
            |shift: u32| (inks.iter().map(|ink| (*ink >> shift) & 255).sum::<u32>() / inks.len().max(1) as u32) as u8;
        [mean(16), mean(8), mean(0), (inks.len() * 255 / 64) as u8]
    };
    Image::from_rgba(size.x as u32, size.y as u32, grid(size).flat_map(pixel).collect()).unwrap()
}

/// A lumpy crown with four holes, a trunk and a twig two pixels thick.
pub fn tree() -> Image {
    let (random, middle) = (&mut Rng::with_seed(1), vec2(64.0, 62.0));
    let lump = |i| {
        let radius = 12.0 + 6.0 * random.f32();
        (
            middle + Vec2::from_angle(i as f32 * TAU / 13.0) * (57.0 + 4.0 * random.f32() - radius),
            radius,
            0x2e783a + (random.u32(..36) << 8),
        )
    };
    let discs: Vec<_> = (0..13).map(lump).chain([(middle, 50.0, 0x287434)]).collect();
    let holes = [(42.0, 46.0, 5.0), (84.0, 40.0, 3.0), (78.0, 80.0, 6.0), (46.0, 84.0, 2.5)];
    draw(ivec2(128, 160), |p| {
        let near = |a: Vec2, b: Vec2, reach| {
            p.distance(a.lerp(b, ((p - a).dot(b - a) / a.distance_squared(b)).clamp(0.0, 1.0))) < reach
        };
        let wood = near(vec2(64.0, 100.0), vec2(64.0, 155.0), 3.0) || near(vec2(64.0, 146.0), vec2(98.0, 131.0), 1.0);
        let leaf = discs.iter().find(|(centre, radius, _)| p.distance(*centre) < *radius).map(|(.., ink)| *ink);
        leaf.or(wood.then_some(0x684628))
            .filter(|_| holes.iter().all(|&(x, y, radius)| p.distance(vec2(x, y)) > radius))
    })
}

pub fn star(index: usize) -> Image {
    draw(ivec2(16, 16), |p| {
        let (away, points) = (p - 8.0, 3.0 + index as f32);
        let edge = 5.5 + 2.5 * (2.0 * (away.to_angle() / TAU * points).rem_euclid(1.0) - 1.0).abs();
        (away.length() < edge).then(|| if away.length() < 2.0 { 0x202020 } else { COLOURS[index] })
    })
}

#[derive(Clone, Copy, PartialEq)]
pub enum Art {
    /// As in most games: between pixels, turned, scaled and sampled linearly.
    Smooth,
    /// Upright on whole pixels, with nearest sampling.
    Pixel,
}

#[derive(Clone)]
pub struct Placed {
    pub image: usize,
    pub centre: Vec2,
    pub rotation: f32,
    pub scale: f32,
    pub outline: Option<u32>,
}

impl Placed {
    /// As fields of a node.
    pub fn pose(&self) -> String {
        let Self { centre: Vec2 { x, y }, rotation, scale, .. } = self;
        format!("position: ({x}, {y}), rotation: {rotation}, scale: {scale}")
    }
}

#[derive(Clone)]
pub struct Workload {
    pub kind: &'static str,
    /// 0 for no outline.
    pub width: u32,
    pub art: Art,
    pub images: Vec<(String, Image)>,
    pub sprites: Vec<Placed>,
}

impl Workload {
    pub fn all() -> Vec<Self> {
        [Art::Smooth, Art::Pixel].into_iter().flat_map(Self::all_in).collect()
    }

    fn all_in(art: Art) -> Vec<Self> {
        let trees = Self::scatter("trees", art, vec![("tree.png".to_owned(), tree())], 300);
        let stars: Vec<_> = (0..8).map(|index| (format!("small{index}.png"), star(index))).collect();
        let outlined = |kind, width, ink: fn(usize) -> Option<u32>| {
            let sprites =
                trees.sprites.iter().enumerate().map(|(i, sprite)| Placed { outline: ink(i), ..sprite.clone() });
            Self { kind, width, sprites: sprites.collect(), ..trees.clone() }
        };
        let mut all = vec![trees.clone()];
        all.extend([2, 8, 32].map(|width| outlined("few", width, |i| (i % 25 == 12).then_some(YELLOW))));
        all.extend([2, 8, 32].map(|width| outlined("crowd", width, |_| Some(YELLOW))));
        all.extend([2, 8, 32].map(|width| outlined("colours", width, |i| Some(COLOURS[i % 8]))));
        all.extend([
            Self::scatter("sprites", art, stars[..1].to_vec(), 100_000),
            Self::scatter("mixed", art, stars, 20_000),
        ]);
        all
    }

    /// Trees lean by up to 15 degrees, and stars turn any way.
    pub fn scatter(kind: &'static str, art: Art, images: Vec<(String, Image)>, count: usize) -> Self {
        let random = &mut Rng::with_seed(2);
        let half = vec2(images[0].1.width() as f32, images[0].1.height() as f32) / 2.0;
        let most_turn = if kind == "trees" { 15.0 } else { 180.0 };
        let mut between = |least: f32, most: f32| ((least + (most - least) * random.f32()) * 100.0).round() / 100.0;
        let place = |i| {
            let centre = vec2(between(half.x, SIZE.x as f32 - half.x), between(half.y, SIZE.y as f32 - half.y));
            let (rotation, scale) = (between(-most_turn, most_turn), between(0.8, 1.2));
            let smooth = Placed { image: i % images.len(), centre, rotation, scale, outline: None };
            if art == Art::Smooth {
                smooth
            } else {
                Placed { centre: centre.floor(), rotation: 0.0, scale: 1.0, ..smooth }
            }
        };
        Self { kind, width: 0, art, sprites: (0..count).map(place).collect(), images }
    }

    pub fn name(&self) -> String {
        format!("{}{}-{}", if self.art == Art::Pixel { "pixel-" } else { "" }, self.kind, self.width)
    }

    fn ron(&self) -> String {
        let node = |placed: &Placed| {
            let ring = match placed.outline {
                Some(ink) if self.kind == "colours" => format!(r##", outline: (color: "#{ink:06x}")"##),
                Some(_) => r#", layers: ["OUTLINE"]"#.to_owned(),
                None => String::new(),
            };
            format!("({}, sprite: (image: {:?}){ring}),\n", placed.pose(), self.images[placed.image].0)
        };
        let effects = if self.width > 0 {
            format!(r##"Outline(color: "#{YELLOW:06x}", width: {})"##, self.width)
        } else {
            String::new()
        };
        let camera = format!(r##"(name: "main", clear: "#{BACKGROUND:06x}", effects: [{effects}])"##);
        let nodes: String = self.sprites.iter().map(node).collect();
        let filter = if self.art == Art::Pixel { "Nearest" } else { "Linear" };
        format!("Scene(size: ({}, {}), filter: {filter}, cameras: [{camera}], nodes: [\n{nodes}])\n", SIZE.x, SIZE.y)
    }

    pub fn image_files(&self) -> impl Iterator<Item = (String, Vec<u8>)> {
        let png = |(name, art): &(String, Image)| {
            let mut bytes = std::io::Cursor::new(Vec::new());
            image::write_buffer_with_format(
                &mut bytes,
                art.rgba(),
                art.width(),
                art.height(),
                image::ColorType::Rgba8,
                image::ImageFormat::Png,
            )
            .unwrap();
            (name.clone(), bytes.into_inner())
        };
        self.images.iter().map(png)
    }

    /// The scene file and its images, in memory.
    pub fn files(&self) -> Vec<(String, Vec<u8>)> {
        self.image_files().chain([(self.name() + ".ron", self.ron().into_bytes())]).collect()
    }

    pub fn scene(&self) -> Scene {
        let mut files = Files::default();
        self.files().into_iter().for_each(|(name, bytes)| files.insert(name, bytes));
        Scene::read(self.name() + ".ron", &mut files).unwrap()
    }

    /// The same scene, for peers.
    pub fn json(&self) -> serde_json::Value {
        let sprite = |placed: &Placed| {
            let mut sprite = serde_json::json!({ "image": self.images[placed.image].0, "x": placed.centre.x, "y": placed.centre.y, "rotation": placed.rotation, "scale": placed.scale });
            placed.outline.inspect(|ink| sprite["outline"] = format!("#{ink:06x}").into());
            sprite
        };
        let (background, sprites) = (format!("#{BACKGROUND:06x}"), self.sprites.iter().map(sprite).collect::<Vec<_>>());
        serde_json::json!({ "workload": self.kind, "size": SIZE.to_array(), "background": background, "smooth": self.art == Art::Smooth, "width": self.width, "sprites": sprites })
    }

    /// Writes its files and its JSON.
    pub fn write(&self, folder: &Path) {
        write_files(
            folder,
            self.files().into_iter().chain([(self.name() + ".json", self.json().to_string().into_bytes())]),
        );
    }
}

pub fn write_files(folder: &Path, files: impl Iterator<Item = (String, Vec<u8>)>) {
    std::fs::create_dir_all(folder).unwrap();
    files.for_each(|(name, bytes)| std::fs::write(folder.join(name), bytes).unwrap());
}
