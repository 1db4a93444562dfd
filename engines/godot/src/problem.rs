//! What goes wrong ends in Godot's log, under the path of the node or the file.

use godot::prelude::*;

pub(crate) type Result<T = ()> = std::result::Result<T, Box<dyn std::error::Error>>;

pub(crate) trait OrLog<T> {
    fn or_log(self, node: &Node) -> Option<T>;
    fn or_log_in(self, file: &GString) -> Option<T>;
}

impl<T> OrLog<T> for Result<T> {
    fn or_log(self, node: &Node) -> Option<T> {
        let place = || match node.is_inside_tree() {
            true => node.get_path().to_string(),
            false => node.get_name().to_string(),
        };
        self.inspect_err(|problem| godot_error!("Enfilade: {}: {problem}", place())).ok()
    }

    fn or_log_in(self, file: &GString) -> Option<T> {
        self.inspect_err(|problem| godot_error!("Enfilade: {file}: {problem}")).ok()
    }
}
