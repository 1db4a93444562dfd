//! What the server sends to the page.

/// A message, which the page tells from others by its `type`.
pub(super) fn message(kind: &str, body: &impl serde::Serialize) -> String {
    serde_json::json!({ "type": kind, "body": body }).to_string()
}
