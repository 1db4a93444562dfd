//! The page that `play` serves.

use enfilade_play::Page;

pub(crate) const PAGE: Page = Page {
    html: include_str!("assets/page.html"),
    style: concat!(
        include_str!("../drawing/theme.css"),
        include_str!("../drawing/arena.css"),
        include_str!("assets/style.css"),
    ),
    script: concat!(
        include_str!("../drawing/types.js"),
        include_str!("../drawing/elements.js"),
        include_str!("../drawing/arena.js"),
        include_str!("../drawing/instant.js"),
        include_str!("../drawing/words.js"),
        include_str!("assets/link.js"),
        include_str!("assets/hands.js"),
        include_str!("assets/camera.js"),
        include_str!("assets/labels.js"),
        include_str!("assets/view.js"),
        include_str!("assets/figures.js"),
        include_str!("assets/sliders.js"),
        include_str!("assets/panel.js"),
        include_str!("assets/page.js"),
    ),
};
