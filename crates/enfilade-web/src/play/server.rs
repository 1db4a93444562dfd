//! The page's three files, its socket and the recording of a life, for this machine's browser alone.

use std::io;
use std::net::TcpListener;

use axum::Router;
use axum::extract::{Request, State, WebSocketUpgrade};
use axum::http::header::{self, HeaderValue};
use axum::http::{HeaderMap, StatusCode};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::serve::ListenerExt;

use super::page::{HTML, SCRIPT, STYLE};
use super::session::Session;
use super::workers::Workers;

/// In bytes. A longer message is not even read: its socket is closed, and the page opens another.
const LONGEST_MESSAGE: usize = 1 << 20;

const HEADERS: [(header::HeaderName, &str); 3] = [
    (
        header::CONTENT_SECURITY_POLICY,
        "default-src 'none'; script-src 'self'; style-src 'self'; connect-src 'self'; \
         img-src data:; frame-ancestors 'none'",
    ),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
    // Another release may serve on the same port tomorrow.
    (header::CACHE_CONTROL, "no-store"),
];

/// Serves until the process is stopped.
pub fn serve(listener: TcpListener, workers: Workers) -> io::Result<()> {
    let (port, mut setup) = (listener.local_addr()?.port(), workers.setup.clone());
    let file = |kind: &'static str, text: &'static str| {
        get(async move || ([(header::CONTENT_TYPE, kind)], text))
    };
    let routes = Router::new()
        .route("/", file("text/html; charset=utf-8", HTML))
        .route("/play.css", file("text/css; charset=utf-8", STYLE))
        .route("/play.js", file("text/javascript; charset=utf-8", SCRIPT))
        .route("/life.enr", get(download))
        .route("/socket", get(upgrade))
        .with_state(Session::new(workers))
        .layer(middleware::from_fn_with_state(port, guard));

    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        // A frame must not wait for the one before it to be acknowledged.
        let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|stream| drop(stream.set_nodelay(true)));
        tokio::select! {
            stopped = axum::serve(listener, routes) => stopped,
            _ = setup.wait_for(|_| false) => Err(io::Error::other("baking stopped, which is a bug in Enfilade")),
        }
    })
}

async fn upgrade(State(session): State<Session>, request: WebSocketUpgrade) -> Response {
    let request = request.max_message_size(LONGEST_MESSAGE).max_frame_size(LONGEST_MESSAGE);
    request.on_upgrade(|socket| session.serve(socket))
}

async fn download(State(session): State<Session>) -> Response {
    let (name, bytes) = session.recording().await;
    ([(header::CONTENT_DISPOSITION, format!("attachment; filename=\"{name}\""))], bytes)
        .into_response()
}

async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let mut response = if is_own(request.headers(), port) {
        next.run(request).await
    } else {
        (StatusCode::FORBIDDEN, "Open the address that `enfilade play` printed.\n").into_response()
    };
    response
        .headers_mut()
        .extend(HEADERS.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}

/// Any site that the designer has open can send requests to loopback. Its Origin gives it away, or,
/// if it has pointed a name of its own at loopback, its Host.
fn is_own(headers: &HeaderMap, port: u16) -> bool {
    let is_ours = |value: &HeaderValue, scheme: &str| {
        let address =
            value.to_str().ok().and_then(|text| text.strip_prefix(scheme)).unwrap_or_default();
        let (name, given) = address.split_once(':').unwrap_or((address, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && given == port.to_string()
    };
    headers.contains_key(header::HOST)
        && headers.get_all(header::HOST).iter().all(|host| is_ours(host, ""))
        && headers.get_all(header::ORIGIN).iter().all(|origin| is_ours(origin, "http://"))
}
