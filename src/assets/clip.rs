//! Takes a WAV or Ogg Vorbis file; gives its samples.

use std::fmt;
use std::hash::BuildHasher;
use std::path::{Path, PathBuf};

use rustc_hash::FxBuildHasher;

use super::Files;
use crate::error::Result;

/// A decoded sound file. Clones share the samples. Without the `sound` feature it has none.
#[derive(Clone)]
pub struct Clip {
    path: PathBuf,
    /// Of the file, so that music plays on through a reload that left it alone.
    hash: u64,
    #[cfg(feature = "sound")]
    pub(crate) samples: kira::sound::static_sound::StaticSoundData,
}

impl Clip {
    /// Reads a WAV or Ogg Vorbis file, from where [`Scene::load`](crate::Scene::load) would.
    pub async fn load(path: impl AsRef<Path>) -> Result<Self> {
        Files::load(path.as_ref(), Self::read).await
    }

    pub(crate) fn read(files: &mut Files, path: &Path) -> Result<Self> {
        let bytes = files.read(path)?;
        Ok(Self {
            path: path.to_owned(),
            hash: FxBuildHasher.hash_one(&bytes),
            #[cfg(feature = "sound")]
            samples: decoding::decode(bytes).map_err(|cause| crate::error::Error::file(path, cause))?,
        })
    }

    /// The file that it came from.
    pub fn path(&self) -> &Path {
        &self.path
    }
}

impl PartialEq for Clip {
    fn eq(&self, other: &Self) -> bool {
        self.hash == other.hash
    }
}

impl fmt::Debug for Clip {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "Clip({:?})", self.path)
    }
}

/// kira has a loader of its own, but it puts no limit on a sound's length.
#[cfg(feature = "sound")]
mod decoding {
    use std::borrow::Cow;
    use std::io::Cursor;

    use kira::Frame;
    use kira::sound::static_sound::StaticSoundData;
    use symphonia::core::formats::TrackType;
    use symphonia::core::io::MediaSourceStream;
    use symphonia::default::{get_codecs, get_probe};

    use crate::limits::{SAMPLE_RATE, SOUND_SAMPLES};

    const UNKNOWN: &str = "this is not a WAV file of plain samples, or an Ogg Vorbis file";

    pub fn decode(bytes: Cow<'static, [u8]>) -> Result<StaticSoundData, String> {
        // In a debug build, some damaged headers overflow symphonia's arithmetic.
        std::panic::catch_unwind(|| decode_packets(bytes)).unwrap_or_else(|_| Err("the sound is damaged".to_owned()))
    }

    fn decode_packets(bytes: Cow<'static, [u8]>) -> Result<StaticSoundData, String> {
        let damaged = |cause| format!("the sound is damaged or cut short ({cause})");
        let stream = MediaSourceStream::new(Box::new(Cursor::new(bytes)), Default::default());
        let reader = get_probe().probe(&Default::default(), stream, Default::default(), Default::default());
        let mut reader = reader.map_err(|_| UNKNOWN)?;
        let track = reader.default_track(TrackType::Audio).ok_or(UNKNOWN)?.clone();
        let codec = track.codec_params.as_ref().and_then(|codec| codec.audio()).ok_or(UNKNOWN)?;
        let mut decoder = get_codecs().make_audio_decoder(codec, &Default::default()).map_err(|_| UNKNOWN)?;
        let sample_rate = codec.sample_rate.filter(|rate| (1..=SAMPLE_RATE).contains(rate));
        let sample_rate = sample_rate.ok_or(format!("the sample rate is not from 1 to the limit of {SAMPLE_RATE}"))?;

        let (mut frames, mut samples) = (Vec::new(), Vec::<f32>::new());
        while let Some(packet) = reader.next_packet().map_err(damaged)? {
            if packet.track_id != track.id {
                continue;
            }
            let decoded = decoder.decode(&packet).map_err(damaged)?;
            decoded.copy_to_vec_interleaved(&mut samples);
            match decoded.spec().channels().count() {
                1 => frames.extend(samples.iter().copied().map(Frame::from_mono)),
                2 => frames.extend(samples.as_chunks().0.iter().map(|&[left, right]| Frame::new(left, right))),
                count => return Err(format!("the sound has {count} channels; save it as mono or stereo")),
            }
            if frames.len() > SOUND_SAMPLES {
                return Err(format!("the sound is over the limit of {SOUND_SAMPLES} samples"));
            }
            if !samples.iter().all(|sample| sample.is_finite()) {
                return Err("the sound has a sample that is not a finite number".to_owned());
            }
        }
        if frames.is_empty() {
            return Err("the sound has no samples".to_owned());
        }
        Ok(StaticSoundData { sample_rate, frames: frames.into(), settings: Default::default(), slice: None })
    }
}
