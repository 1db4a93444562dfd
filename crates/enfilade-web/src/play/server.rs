//! The page's three files and its socket, for this machine's browser alone.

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

use crate::Workers;
use crate::socket::Table;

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

/// All that is served.
#[derive(Clone, Copy)]
pub struct Page {
    /// At `/`.
    pub html: &'static str,
    /// At `/play.css`.
    pub style: &'static str,
    /// At `/play.js`.
    pub script: &'static str,
}

/// Serves until the process is stopped.
pub fn serve(listener: TcpListener, page: Page, workers: Workers) -> io::Result<()> {
    let (port, mut setup) = (listener.local_addr()?.port(), workers.setup.clone());
    let file = |kind: &'static str, text: &'static str| {
        get(async move || ([(header::CONTENT_TYPE, kind)], text))
    };
    let routes = Router::new()
        .route("/", file("text/html; charset=utf-8", page.html))
        .route("/play.css", file("text/css; charset=utf-8", page.style))
        .route("/play.js", file("text/javascript; charset=utf-8", page.script))
        .route("/socket", get(upgrade))
        .with_state(Table::new(workers))
        .layer(middleware::from_fn_with_state(port, guard));

    listener.set_nonblocking(true)?;
    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        // A frame must not wait for the one before it to be acknowledged.
        let listener = tokio::net::TcpListener::from_std(listener)?.tap_io(|it| drop(it.set_nodelay(true)));
        tokio::select! {
            stopped = axum::serve(listener, routes) => stopped,
            _ = setup.wait_for(|_| false) => Err(io::Error::other("baking stopped, which is a bug in Enfilade")),
        }
    })
}

async fn upgrade(State(table): State<Table>, request: WebSocketUpgrade) -> Response {
    let request = request.max_message_size(LONGEST_MESSAGE).max_frame_size(LONGEST_MESSAGE);
    request.on_upgrade(|socket| table.serve(socket))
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
            value.to_str().ok().and_then(|it| it.strip_prefix(scheme)).unwrap_or_default();
        let (name, given) = address.split_once(':').unwrap_or((address, "80"));
        (name == "127.0.0.1" || name.eq_ignore_ascii_case("localhost")) && given == port.to_string()
    };
    headers.contains_key(header::HOST)
        && headers.get_all(header::HOST).iter().all(|it| is_ours(it, ""))
        && headers.get_all(header::ORIGIN).iter().all(|it| is_ours(it, "http://"))
}
