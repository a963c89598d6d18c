//! Requests to servers that misbehave.

use std::time::Duration;

use reqwest::Client;
use roster_http::{Limits, Reply, SendError, Verdict, send};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpListener;

const LIMITS: Limits = Limits { timeout: Duration::from_secs(30), max_reply_bytes: 8 };

/// Answers each connection with the next of `replies`, and gives a URL with a secret in it.
async fn serve(replies: &[&str]) -> String {
    let listener = TcpListener::bind("127.0.0.1:0").await.expect("a free port");
    let url = format!("http://{}/hook/s3cret", listener.local_addr().expect("an address"));
    let replies: Vec<_> = replies.iter().map(|reply| format!("HTTP/1.1 {reply}")).collect();
    tokio::spawn(async move {
        for reply in replies {
            let (mut stream, _) = listener.accept().await?;
            stream.read_u8().await?;
            stream.write_all(reply.as_bytes()).await?;
            stream.shutdown().await?;
            stream.read_to_end(&mut Vec::new()).await?;
        }
        std::io::Result::Ok(())
    });
    url
}

fn client() -> Client {
    Client::builder().no_proxy().build().expect("a client")
}

async fn get(reply: &str) -> Result<Reply, SendError> {
    send(client().get(serve(&[reply]).await), LIMITS).await
}

#[tokio::test]
async fn a_failure_comes_with_its_body_and_the_standard_verdict() {
    let wait = Some(Duration::from_millis(1500));
    for (status, verdict) in [
        (429, Verdict::Throttled(wait)),
        (408, Verdict::Passing(wait)),
        (502, Verdict::Passing(wait)),
        (503, Verdict::Passing(wait)),
        (501, Verdict::Final),
        (403, Verdict::Final),
    ] {
        let reply = get(&format!("{status} No\r\nRetry-After: 1.5\r\n\r\n12345678")).await.unwrap();
        assert_eq!((reply.verdict(), &reply.body[..]), (verdict, &b"12345678"[..]));
    }
    assert_eq!(get("503 No\r\n\r\n").await.unwrap().verdict(), Verdict::Passing(None));
}

#[tokio::test]
async fn a_reply_past_the_limit_is_refused_whether_announced_or_not() {
    for reply in ["200 OK\r\nContent-Length: 9\r\n\r\n", "200 OK\r\n\r\n123456789"] {
        assert!(matches!(get(reply).await, Err(SendError::TooLarge(8))));
    }
}

#[tokio::test]
async fn a_reply_that_is_cut_short_may_pass() {
    for reply in ["", "200 OK\r\nContent-Length: 8\r\n\r\n1234"] {
        let error = get(reply).await.err().unwrap();
        assert_eq!(error.verdict(), Verdict::Passing(None));
        assert!(!format!("{error:?}").contains("s3cret"));
    }
}

#[tokio::test]
async fn a_server_that_hangs_times_out() {
    let silent = TcpListener::bind("127.0.0.1:0").await.unwrap();
    let request = client().get(format!("http://{}", silent.local_addr().unwrap()));
    let outcome = send(request, Limits { timeout: Duration::from_millis(20), ..LIMITS }).await;
    assert!(matches!(outcome, Err(SendError::TimedOut(_))));
}

#[tokio::test]
async fn a_failed_handshake_is_final() {
    let url = serve(&["400 No\r\n\r\n"]).await.replace("http:", "https:");
    let error = send(client().get(url), LIMITS).await.err().unwrap();
    assert!(matches!(error, SendError::Tls(_)), "{error:?}");
    assert_eq!(error.verdict(), Verdict::Final);
}

#[tokio::test]
async fn a_body_never_follows_a_redirect() {
    // Nothing answers a second request, so following would end in another error.
    let url = serve(&["307 Moved\r\nLocation: /elsewhere\r\nConnection: close\r\n\r\n"]).await;
    let outcome = send(client().post(url).body("secret"), LIMITS).await;
    assert!(matches!(outcome, Err(SendError::Redirected)));
}

#[tokio::test]
async fn a_reply_from_the_end_of_a_redirect_is_not_believed() {
    let replies = ["302 Moved\r\nLocation: /login\r\nConnection: close\r\n\r\n", "200 OK\r\n\r\n"];
    let outcome = send(client().get(serve(&replies).await), LIMITS).await;
    assert!(matches!(outcome, Err(SendError::Redirected)));
}
