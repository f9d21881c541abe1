//! Writes a square map of four full layers, and a scene that shows its middle, for `limn2d bench`.
//!
//! `cargo run --example big_map -- 2000` writes `target/maps/2000.tmx` and `target/maps/2000.ron`.

use std::error::Error;
use std::fs;
use std::path::Path;

const TILE: u32 = 32;
const KINDS: u32 = 80;

fn main() -> Result<(), Box<dyn Error>> {
    let side: u32 = std::env::args().nth(1).ok_or("give the map's side, in tiles")?.parse()?;
    let size = format!(r#"width="{side}" height="{side}""#);
    let mut map = format!(r#"<map orientation="orthogonal" {size} tilewidth="{TILE}" tileheight="{TILE}">"#);
    map += r#"<tileset firstgid="1" source="../../assets/woodland/tiles.tsx"/>"#;
    let mut random = fastrand::Rng::with_seed(0);
    for _ in 0..4 {
        let mut row = || (0..side).map(|_| random.u32(1..=KINDS).to_string()).collect::<Vec<_>>().join(",");
        let rows: Vec<_> = (0..side).map(|_| row()).collect();
        map += &format!("<layer {size}><data encoding=\"csv\">\n{}\n</data></layer>", rows.join(",\n"));
    }
    map += "</map>";
    let corner = -(side as f32) * TILE as f32 / 2.0;
    let node = format!(r#"(position: ({corner}, {corner}), tilemap: "{side}.tmx")"#);
    let scene = format!("(size: (1920, 1080), cameras: [(position: (0, 0))], nodes: [{node}])");

    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("target/maps");
    fs::create_dir_all(&folder)?;
    fs::write(folder.join(format!("{side}.tmx")), map)?;
    Ok(fs::write(folder.join(format!("{side}.ron")), scene)?)
}
