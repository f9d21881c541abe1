//! Describes what nodes draw.

use std::rc::Rc;

use macroquad::color::WHITE;
use macroquad::math::Vec2;

use super::{Saver, listed, unless, unsavable};
use crate::assets::Animation;
use crate::error::Result;
use crate::format::schema::{
    AnimationDesc, Axes, FrameChoice, ParticlesDesc, ShapeDesc, SpanDesc, SpriteDesc, StrokeDesc, TextDesc, TilesDesc,
};
use crate::format::syntax::Word;
use crate::format::tilemap;
use crate::scene::{Art, Form, Layout, Particles, Playback, Shape, Span, Sprite, Stroke, Text, TileLayer};

impl<'a> Saver<'a> {
    pub(super) fn sprite(&mut self, sprite: &'a Sprite) -> Result<SpriteDesc> {
        let mut desc = SpriteDesc::of(sprite, &Sprite::new(Art::Target(Box::default())));
        match &sprite.art {
            Art::Image(image) if sprite.region.is_some_and(|region| !region.fits(image)) => {
                return Err(unsavable("a sprite's `region` is empty, or reaches outside its image"));
            }
            Art::Image(image) => (desc.image, desc.region) = (Some(self.image(image)?), sprite.region.map(Into::into)),
            Art::Sheet(playback) => self.playback(playback, &mut desc)?,
            Art::Target(name) => desc.target = Some(self.target(name)?),
        }
        match sprite.layout.as_deref() {
            Some(&Layout::Sliced { size, borders }) => (desc.size, desc.slice) = (Some(size), Some(borders)),
            Some(&Layout::Tiled(size)) => {
                let endless = size.cmpeq(Vec2::INFINITY);
                desc.repeat = [None, Some(Axes::X), Some(Axes::Y), Some(Axes::Both)][endless.bitmask() as usize];
                desc.tiled = Some(Vec2::select(endless, Vec2::ZERO, size));
            }
            None => {}
        }
        desc.normals = sprite.normals.as_deref().map(|normals| self.normals(normals)).transpose()?;
        if let Some(material) = &sprite.material {
            let (name, uniforms) = self.sprite_material(material);
            (desc.material, desc.uniforms) = (Some(name), listed(uniforms));
        }
        if desc.target.is_none() {
            desc.stroke = sprite.stroke.as_ref().map(|stroke| Rc::new(StrokeDesc::of(stroke, &Stroke::default())));
        }
        Ok(desc)
    }

    fn playback(&mut self, playback: &'a Playback, desc: &mut SpriteDesc) -> Result<()> {
        let (sheet, first) = (&playback.sheet, &playback.sheet.frames()[0]);
        if let Some(path) = sheet.path() {
            desc.atlas = Some(self.file(path)?);
        } else {
            desc.image = Some(self.image(&first.image)?);
            desc.grid = Some([first.region.w, first.region.h].into());
            desc.animations = listed(sheet.animations().iter().map(animation).collect());
        }
        match playback.playing() {
            Some(animation) => desc.animation = Some(animation.name.as_str().into()),
            None if playback.frame < sheet.frames().len() => {
                desc.frame = unless(0, playback.frame as u32).map(|index| FrameChoice::Index(index).into());
            }
            None => desc.frame = Some(FrameChoice::Named(playback.frame_at(0.0).name.as_str().into()).into()),
        }
        desc.once = unless(false, playback.once);
        desc.speed = unless(1.0, playback.speed as f32);
        desc.start = unless(0.0, playback.start);
        Ok(())
    }

    pub(super) fn text(&mut self, text: &'a Text) -> Result<TextDesc> {
        let font =
            text.font.as_ref().filter(|font| **font != self.scene.font).map(|font| self.font(font)).transpose()?;
        let span =
            |span: &Span| SpanDesc { text: Some(span.string.as_str().into()), ..SpanDesc::of(span, &Span::default()) };
        let spans = listed(text.spans.iter().map(span).collect());
        Ok(TextDesc { text: Some(text.string.as_str().into()), spans, font, ..TextDesc::of(text, &Text::default()) })
    }

    pub(super) fn tiles(&mut self, layer: &'a TileLayer) -> Result<TilesDesc> {
        let path = layer.tileset().sheet().path().ok_or_else(|| unsavable("a tileset came from no file"))?;
        Ok(tilemap::describe(layer, self.file(path)?))
    }

    pub(super) fn particles(&mut self, particles: &'a Particles) -> Result<ParticlesDesc> {
        let image = particles.image.as_ref().map(|image| self.image(image)).transpose()?;
        Ok(ParticlesDesc { image, ..ParticlesDesc::of(particles, &Particles::default()) })
    }
}

fn animation(Animation { name, steps }: &Animation) -> (Word, AnimationDesc) {
    let (frames, seconds): (_, Vec<_>) = steps.iter().map(|&(frame, seconds)| (frame as u32, seconds)).unzip();
    let fps = Some(seconds[0].recip() as f32).filter(|&fps| seconds.iter().all(|&step| step == f64::from(fps).recip()));
    let seconds = listed(seconds).filter(|_| fps.is_none());
    (name.as_str().into(), AnimationDesc { frames: listed(frames), fps, seconds, ..AnimationDesc::default() })
}

/// `None` if it has too few points to draw anything.
pub(super) fn shape(shape: &Shape) -> Option<ShapeDesc> {
    let desc = ShapeDesc::of(shape, &Shape::circle(0.0, WHITE));
    Some(match &shape.form {
        &Form::Rect { size, radius } if size == Vec2::splat(2.0 * radius) => ShapeDesc { circle: Some(radius), ..desc },
        &Form::Rect { size, radius } => ShapeDesc { rect: Some(size), radius: unless(0.0, radius), ..desc },
        Form::Polygon { points, .. } if points.len() < 3 => return None,
        Form::Polygon { points, .. } => ShapeDesc { polygon: Some(Rc::new(points.clone()).into()), ..desc },
        Form::Line { points, width, .. } => {
            // A line of one point is a dot.
            let points = if let [only] = points[..] { vec![only; 2] } else { points.clone() };
            ShapeDesc { line: Some(listed(points)?.into()), width: unless(1.0, *width), ..desc }
        }
    })
}
