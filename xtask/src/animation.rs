//! The README's animation and the tutorial's still: tests/browser/film.js plays the starter, and ffmpeg joins its pictures.

use crate::Result;
use crate::shell::{self, command, root};

const ANIMATION: &str = "docs/images/play.gif";
const STILL: &str = "docs/images/play.png";
/// film.js keeps one of each four of the page's frames.
const FPS: u32 = 15;

pub(crate) fn run() -> Result {
    let (program, pictures) = (shell::release_command()?, tempfile::tempdir()?);
    let tests = root().join("tests/browser");
    shell::run(command("npm ci --no-audit --no-fund").current_dir(&tests))?;
    shell::run(
        command("node film.js")
            .arg(pictures.path())
            .arg(root().join(STILL))
            .current_dir(&tests)
            .env("ENFILADE", program),
    )?;
    // Few colours and no dithering, so that what stands still costs nothing.
    let colours = "split[a][b];[a]palettegen=max_colors=48[p];[b][p]paletteuse=dither=none";
    let mut join = command(&format!("ffmpeg -loglevel error -y -framerate {FPS} -i"));
    shell::run(join.arg(pictures.path().join("%04d.png")).args([
        "-filter_complex",
        colours,
        // It rests on the answer for two seconds before it starts again.
        "-final_delay",
        "200",
        ANIMATION,
    ]))?;
    println!("{ANIMATION}\n{STILL}");
    Ok(())
}
