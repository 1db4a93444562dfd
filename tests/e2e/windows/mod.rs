//! What only Windows does. `.ci/windows` runs these under Wine.

mod locks;
mod scripts;
mod wildcards;
