//! The caller's HTTP client, as `openidconnect` wants one.

use std::io;
use std::pin::Pin;
use std::time::Duration;

use openidconnect::{AsyncHttpClient, HttpRequest, HttpResponse};
use roster_http::{Limits, send};

/// Somebody is waiting at a browser, so nothing is tried twice.
const LIMITS: Limits = Limits { timeout: Duration::from_secs(8), max_reply_bytes: 1 << 20 };

#[derive(Debug)]
pub(crate) struct Transport(pub(crate) reqwest::Client);

impl<'c> AsyncHttpClient<'c> for Transport {
    type Error = io::Error;
    type Future = Pin<Box<dyn Future<Output = io::Result<HttpResponse>> + Send + 'c>>;

    fn call(&'c self, request: HttpRequest) -> Self::Future {
        Box::pin(async move {
            let (head, body) = request.into_parts();
            let request = self.0.request(head.method, head.uri.to_string()).headers(head.headers).body(body);
            let reply = send(request, LIMITS).await.map_err(io::Error::other)?;
            if reply.status.is_server_error() {
                return Err(io::Error::other(format!("the provider answered {}", reply.status)));
            }
            let mut response = HttpResponse::new(reply.body);
            (*response.status_mut(), *response.headers_mut()) = (reply.status, reply.headers);
            Ok(response)
        })
    }
}
