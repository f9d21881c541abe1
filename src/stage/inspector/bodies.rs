//! Draws the outline of each body over the picture, since bodies are otherwise invisible.

use egui::{Color32, Context, LayerId, Pos2, Rect, Shape, Stroke, pos2};
use macroquad::math::{Vec2, vec2};

use crate::geometry::Bounds;
use crate::scene::BodyShape;
use crate::stage::Stage;

const SOLID: Color32 = Color32::from_rgb(120, 255, 150);
const SENSOR: Color32 = Color32::from_rgb(255, 200, 90);

/// In each camera on the window that sees the body's node. Call before the panel is laid out, so that it lies on top.
pub(super) fn show(context: &Context, stage: &Stage) {
    let (scene, screen) = (&stage.scene, stage.screen());
    let bodies: Vec<_> = scene.nodes().filter_map(|id| Some((id, scene[id].body.as_ref()?))).collect();
    for camera in scene.cameras.iter().filter(|camera| camera.visible && camera.target.is_none()) {
        let (Ok(to_screen), Ok(viewport)) = (screen.world_transform(&camera.name), screen.viewport(&camera.name))
        else {
            continue;
        };
        let clip = Rect::from_min_max(point(viewport.point()), point(viewport.point() + viewport.size()));
        let painter = context.layer_painter(LayerId::background()).with_clip_rect(clip);
        for &(id, body) in bodies.iter().filter(|(id, _)| scene.seen_layers_of(*id).intersects(camera.layers)) {
            let transform = to_screen * scene.world_transform(id).unwrap_or_default();
            let points = outline(&body.shape).into_iter().map(|at| point(transform.transform_point2(at + body.offset)));
            let stroke = Stroke::new(1.5_f32, if body.sensor { SENSOR } else { SOLID });
            painter.add(match body.shape {
                BodyShape::Line(_) => Shape::line(points.collect(), stroke),
                _ => Shape::closed_line(points.collect(), stroke),
            });
        }
    }
}

fn outline(shape: &BodyShape) -> Vec<Vec2> {
    match shape {
        BodyShape::Rect(size) => Bounds::sized(-*size / 2.0, *size).corners().into(),
        BodyShape::Circle(radius) => capsule(Vec2::splat(2.0 * radius)),
        BodyShape::Capsule(size) => capsule(*size),
        BodyShape::Polygon(points) | BodyShape::Line(points) => points.clone(),
    }
}

/// A rectangle whose shorter sides are half circles.
fn capsule(size: Vec2) -> Vec<Vec2> {
    const STEPS: u8 = 48;
    let radius = size.abs().min_element() / 2.0;
    let directions = (0..STEPS).map(|step| (f32::from(step) + 0.5) / f32::from(STEPS) * std::f32::consts::TAU);
    let directions = directions.map(|angle| vec2(angle.cos(), angle.sin()));
    directions.map(|direction| direction * radius + direction.signum() * (size.abs() / 2.0 - radius)).collect()
}

fn point(at: Vec2) -> Pos2 {
    pos2(at.x, at.y)
}
