//! From the world to pixels: how the design size fits an output, and what each camera makes of its part.

use macroquad::math::{Affine2, IVec2, Mat2, Vec2};

use super::textures::TextureId;
use crate::geometry::{Area, Bounds, direction, is_upright, snap};
use crate::limits;
use crate::scene::{Camera, Effect, Filter, Fit, Layers, NodeId, Scene};

/// Where a scene's picture lies in an output.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Framing {
    /// What the cameras share out, on the surface that they draw on.
    pub picture: Area,
    /// Where that ends up in the output. It differs only if the picture is enlarged afterwards.
    pub shown: Area,
    /// Pixels of `picture` to a design pixel.
    pub scale: f32,
}

impl Framing {
    pub fn new(scene: &Scene, output: IVec2) -> Self {
        let design = scene.size.max(Vec2::ONE).min(Vec2::splat(limits::SIDE as f32));
        let scale = (output.as_vec2() / design).min_element();
        let centred = |size: IVec2| Area::sized((output - size) / 2, size);
        match scene.fit {
            Fit::Expand => Self { picture: Area::of(output), shown: Area::of(output), scale },
            Fit::Letterbox => {
                let picture = centred((design * scale).round().as_ivec2().max(IVec2::ONE));
                Self { picture, shown: picture, scale }
            }
            Fit::Integer => {
                let size = design.round().as_ivec2();
                let shown = centred(size * (output / size).min_element().max(1));
                Self { picture: if shown.size() == size { shown } else { Area::of(size) }, shown, scale: 1.0 }
            }
        }
    }

    pub fn enlarges(&self) -> bool {
        self.picture != self.shown
    }

    /// From the picture's pixels to the output's.
    pub fn to_output(self) -> Affine2 {
        let factor = self.shown.size().as_vec2() / self.picture.size().as_vec2();
        let corner = self.shown.min.as_vec2() - self.picture.min.as_vec2() * factor;
        Affine2::from_scale_angle_translation(factor, 0.0, corner)
    }

    /// The camera's pixels. Neighbours round their shared edge alike.
    pub fn viewport(&self, camera: &Camera) -> Area {
        let exact = self.picture.bounds().part(camera.viewport_fractions());
        Area { min: snap(exact.min).as_ivec2(), max: snap(exact.max).as_ivec2() }
    }
}

/// How far a blur of this standard deviation visibly spreads, in pixels.
pub(crate) fn blur_reach(sigma: f32) -> f32 {
    3.0 * sigma + 1.0
}

/// One camera's mapping from the world to the pixels of a surface.
#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub scene: &'a Scene,
    pub camera: &'a Camera,
    /// The camera's, among the scene's.
    pub index: u32,
    pub framing: Framing,
    pub area: Area,
    /// The zoom and rotation.
    pub linear: Mat2,
    /// The camera's position, kept within its bounds.
    position: Vec2,
    /// How far its shake moves the picture, in pixels.
    shake: Vec2,
    /// Whether the scene is pixel art, which is kept on whole pixels.
    pub snaps: bool,
    /// The node that the camera holds still on one pixel, with its subtree.
    pub steadied: Option<NodeId>,
}

impl<'a> View<'a> {
    /// `None` if the camera shows nothing.
    pub fn new(scene: &'a Scene, index: usize, framing: Framing) -> Option<Self> {
        let camera = &scene.cameras[index];
        let area = framing.viewport(camera);
        let along = direction(-camera.rotation) * camera.zoom * framing.scale;
        let linear = Mat2::from_cols(along, along.perp());
        let snaps = scene.snaps() || scene.filter == Filter::Sharp;
        let steadying = camera.follow.filter(|_| snaps && along.y == 0.0);
        let wanted = steadying.map_or(camera.position, |follow| follow.steadied(camera.position, along.x));
        let position = camera.bounds.map_or(wanted, |bounds| {
            let (bounds, half) = (Bounds::from(bounds), area.size().as_vec2() / 2.0);
            let seen = Bounds::around(&Bounds::new(-half, half).transformed(&Affine2::from_mat2(linear.inverse())));
            let (middle, slack) = (bounds.at(Vec2::splat(0.5)), (bounds.size() / 2.0 - seen.max).max(Vec2::ZERO));
            wanted.max(middle - slack).min(middle + slack)
        });
        (camera.visible && !area.is_empty()).then_some(Self {
            scene,
            camera,
            index: index as u32,
            framing,
            area,
            linear,
            position,
            shake: camera.shake.offset() * framing.scale,
            snaps,
            steadied: steadying.map(|follow| follow.node),
        })
    }

    /// Those of the cameras that have no target, in the order that they are drawn.
    pub fn on_screen(scene: &'a Scene, framing: Framing) -> impl DoubleEndedIterator<Item = Self> + Clone {
        let cameras = (0..scene.cameras.len()).filter(|&camera| scene.cameras[camera].target.is_none());
        cameras.filter_map(move |camera| Self::new(scene, camera, framing))
    }

    /// The same view on a surface of its own.
    pub fn alone(self) -> Self {
        Self { area: Area::of(self.area.size()), ..self }
    }

    /// The standard deviation in pixels of a blur with this `radius`.
    pub fn sigma(&self, radius: f32) -> f32 {
        if radius > 0.0 { radius * self.framing.scale } else { 0.0 }
    }

    /// How far shadows and bloom spread the art on these layers, in pixels.
    pub fn effect_reach(&self, layers: Layers) -> f32 {
        let reach = |effect: &Effect| match effect {
            Effect::DropShadow(shadow) if shadow.layers.intersects(layers) => {
                blur_reach(self.sigma(shadow.blur)) + shadow.offset.abs().max_element() * self.framing.scale
            }
            Effect::Bloom(bloom) if bloom.layers.intersects(layers) => blur_reach(self.sigma(bloom.radius)),
            Effect::DropShadow(_) | Effect::Bloom(_) => 0.0,
            Effect::Outline(_) | Effect::Lighting(_) | Effect::Shader(_) | Effect::Blur(_) | Effect::Grade(_) => 0.0,
        };
        self.camera.effects.iter().map(reach).fold(0.0, f32::max)
    }

    /// The pixel from which the position of a node with this `pin` counts.
    pub fn pinned_origin(&self, pin: Vec2) -> Vec2 {
        snap(self.area.bounds().at(pin))
    }

    /// Whether the camera draws the nodes on these layers.
    #[inline]
    pub fn draws(&self, layers: Layers) -> bool {
        layers.intersects(self.camera.layers)
    }

    /// The target that the camera draws on, which it therefore cannot show.
    pub fn own_target(&self) -> Option<TextureId> {
        self.camera.target.as_ref().map(|_| TextureId::Target(self.index))
    }

    /// How much of the camera's movement a node on these layers feels.
    #[inline]
    pub fn parallax(&self, layers: Layers) -> Vec2 {
        self.camera
            .parallax
            .iter()
            .find(|(listed, _)| listed.intersects(layers))
            .map_or(Vec2::ONE, |(_, factor)| *factor)
    }

    /// Where the world's origin lands, for a node that feels this much parallax.
    pub fn offset(&self, parallax: Vec2) -> Vec2 {
        let home = self.scene.size / 2.0;
        let position = if parallax == Vec2::ONE { self.position } else { home + (self.position - home) * parallax };
        let centre = self.area.bounds().at(Vec2::splat(0.5));
        if self.snaps {
            return snap(centre + self.shake) - snap(self.linear * position);
        }
        // The nudge puts the default camera's picture on whole pixels. It is the same for any camera anywhere, so a pan
        // is smooth.
        let by_default = self.framing.picture.bounds().at(Vec2::splat(0.5)) - home * self.framing.scale;
        centre + (snap(by_default) - by_default) - self.linear * position + self.shake
    }

    /// Where a node's origin goes. Pixel art rounds it to a whole pixel, unless its texels cannot meet pixels anyway:
    /// neighbours would then round differently, and leave gaps.
    #[inline]
    pub fn origin(&self, transform: &Affine2) -> Vec2 {
        if self.snaps && keeps_the_grid(transform) { snap(transform.translation) } else { transform.translation }
    }

    /// From the world to pixels, for a node without parallax.
    pub fn world_to_pixels(&self) -> Affine2 {
        Affine2::from_mat2_translation(self.linear, self.offset(Vec2::ONE))
    }
}

/// Whether a transform takes each unit square to a box of whole pixels, give or take a shift.
#[inline]
pub(crate) fn keeps_the_grid(transform: &Affine2) -> bool {
    let scale = transform.matrix2.x_axis + transform.matrix2.y_axis;
    is_upright(transform) && (snap(scale) - scale).abs().max_element() < 1e-5
}
