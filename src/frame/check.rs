//! Refuses a scene whose size, blurs or particles a game has set past their limits, as loading does for a file.

use crate::error::{Error, Result};
use crate::limits;
use crate::scene::{Effect, Scene};

pub(super) fn check_values(scene: &Scene) -> Result<()> {
    if scene.size.max_element() > limits::SIDE as f32 {
        return Err(Error::Argument(format!("the scene's size is {}; the limit is {}", scene.size, limits::SIDE)));
    }
    for camera in &scene.cameras {
        let most = limits::OUTLINE_WIDTH;
        if let Some(radius) = camera.effects.iter().filter_map(blur_radius).find(|&radius| radius > most) {
            let name = &camera.name;
            return Err(Error::Argument(format!(
                "a blur of camera {name:?} has the radius {radius}; the limit is {most}"
            )));
        }
    }
    // Every emitter has a history, so the other nodes need not be looked at.
    let mut emitters = scene.tree.histories.keys().filter_map(|&id| scene.get(id)?.particles.as_deref());
    emitters.find_map(|particles| particles.excess()).map_or(Ok(()), |excess| Err(Error::Argument(excess)))
}

fn blur_radius(effect: &Effect) -> Option<f32> {
    match effect {
        Effect::Blur(blur) => Some(blur.radius),
        Effect::Bloom(bloom) => Some(bloom.radius),
        Effect::DropShadow(shadow) => Some(shadow.blur),
        Effect::Outline(_) | Effect::Lighting(_) | Effect::Shader(_) | Effect::Grade(_) => None,
    }
}
