//! The page that `play` serves.

pub(super) const HTML: &str = include_str!("assets/page.html");

pub(super) const STYLE: &str = concat!(
    include_str!("../drawing/assets/theme.css"),
    include_str!("../drawing/assets/arena.css"),
    include_str!("assets/style.css"),
);

pub(super) const SCRIPT: &str = concat!(
    include_str!("../drawing/assets/types.js"),
    include_str!("../drawing/assets/elements.js"),
    include_str!("../drawing/assets/arena.js"),
    include_str!("../drawing/assets/instant.js"),
    include_str!("../drawing/assets/words.js"),
    include_str!("assets/link.js"),
    include_str!("assets/input.js"),
    include_str!("assets/camera.js"),
    include_str!("assets/labels.js"),
    include_str!("assets/view.js"),
    include_str!("assets/figures.js"),
    include_str!("assets/summary.js"),
    include_str!("assets/sliders.js"),
    include_str!("assets/cards.js"),
    include_str!("assets/news.js"),
    include_str!("assets/panel.js"),
    include_str!("assets/page.js"),
);
