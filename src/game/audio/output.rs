//! A desktop's default sound device, through cpal. Its thread pulls the samples.

use std::error::Error;

use cpal::traits::{DeviceTrait, HostTrait, StreamTrait};
use kira::backend::Renderer;

pub(super) struct Output {
    _stream: cpal::Stream,
}

impl Output {
    /// `renderer` is told the sample rate.
    pub fn open(renderer: impl FnOnce(u32) -> Renderer) -> Result<Self, Box<dyn Error>> {
        let device = cpal::default_host().default_output_device().ok_or("this computer has no sound device")?;
        let config = device.default_output_config()?.config();
        let (mut renderer, channels) = (renderer(config.sample_rate), config.channels);
        let fill = move |samples: &mut [f32], _: &_| super::render(&mut renderer, samples, channels);
        let mut has_failed = false;
        let report = move |cause: cpal::Error| {
            if cause.kind() != cpal::ErrorKind::Xrun && !std::mem::replace(&mut has_failed, true) {
                macroquad::logging::warn!("the sound device reports: {}", cause);
            }
        };
        let stream = device.build_output_stream(config, fill, report, None)?;
        stream.play()?;
        Ok(Self { _stream: stream })
    }

    pub fn is_live(&self) -> bool {
        true
    }
}
