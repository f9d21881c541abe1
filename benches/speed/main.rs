//! `cargo bench [-- WORD...]` times every row whose name holds one of the words. `docs/performance.md` has the method.
//!
//! `cargo bench -- --write FOLDER` only writes the workloads, for other programs to time.

mod baseline;
mod collision;
mod features;
mod lights;
mod peers;
mod scaling;
mod screens;
mod timing;
mod workloads;

use std::path::Path;

use limn2d::macroquad::{self, conf::Conf, miniquad};

use crate::timing::Filter;
use crate::workloads::{SIZE, Workload};

fn main() {
    let words: Vec<_> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    match &words[..] {
        [flag, folder] if flag == "--write" => {
            lights::write(&Path::new(folder).join("lit"));
            return Workload::all().iter().for_each(|workload| workload.write(Path::new(folder)));
        }
        [flag, count] if flag == "--load" => return print!("{:.0}", scaling::load_stars(count.parse().unwrap()).0),
        _ => {}
    }
    let filter = Filter(words);
    features::run(&filter);
    lights::run(&filter);
    scaling::run(&filter);
    screens::run(&filter);
    collision::run(&filter);
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none() {
        return eprintln!("\nThe macroquad baselines need a window. With no display, run `xvfb-run cargo bench`.");
    }
    let mut window = miniquad::conf::Conf { window_width: SIZE.x, window_height: SIZE.y, ..Default::default() };
    window.platform.swap_interval = Some(0);
    // Large batches, as anyone who draws this much would ask for.
    let (draw_call_vertex_capacity, draw_call_index_capacity) = (40_000, 60_000);
    let conf =
        Conf { miniquad_conf: window, draw_call_vertex_capacity, draw_call_index_capacity, ..Default::default() };
    macroquad::Window::from_config(conf, peers::run(filter));
}
