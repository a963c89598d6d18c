//! A stretch of network between roster and a database, which can be long or can break.

use std::io::{Read, Write};
use std::net::{Shutdown, TcpListener, TcpStream};
use std::sync::atomic::Ordering::SeqCst;
use std::sync::atomic::{AtomicBool, AtomicUsize};
use std::sync::{Arc, Mutex, mpsc};
use std::thread;
use std::time::{Duration, Instant};

use url::Url;

use crate::Database;

/// What happens to a connection.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cut {
    /// The request is swallowed, and the connection stays open.
    Silence,
    /// The connection closes before the request arrives.
    LoseRequest,
    /// The request arrives, and the connection closes in place of the reply.
    LoseReply,
}

/// Relays connections on loopback to a test's database, and counts them.
pub struct Relay {
    url: Url,
    shared: Arc<Shared>,
}

#[derive(Default)]
struct Shared {
    one_way: Duration,
    /// The words that are still to be seen in requests, in order, and what happens at the last.
    plan: Mutex<(Vec<&'static str>, Option<Cut>)>,
    sockets: Mutex<Vec<TcpStream>>,
    round_trips: AtomicUsize,
}

#[derive(Default)]
struct Link {
    is_answered: AtomicBool,
    loses_reply: AtomicBool,
}

impl Relay {
    /// Makes each round trip take `delay` longer.
    pub fn new(database: &Database, delay: Duration) -> Self {
        let mut url = Url::parse(&database.url()).expect("a server's URL");
        let server = url.socket_addrs(|| None).expect("a host and a port");
        let listener = TcpListener::bind("127.0.0.1:0").expect("a port");
        let port = listener.local_addr().expect("an address").port();
        url.set_host(Some("127.0.0.1")).ok().and(url.set_port(Some(port)).ok()).expect("a URL with a host");
        // The requests have to be legible.
        url.set_query(Some(if url.scheme() == "mysql" { "ssl=false" } else { "sslmode=disable" }));

        let shared = Arc::new(Shared { one_way: delay / 2, ..Shared::default() });
        let relay = Self { url, shared: Arc::clone(&shared) };
        thread::spawn(move || {
            for client in listener.incoming().map_while(Result::ok) {
                let (server, link) = (TcpStream::connect(&server[..]).expect("the server"), Arc::default());
                shared.carry(&client, &server, true, &link);
                shared.carry(&server, &client, false, &link);
                shared.sockets.lock().expect("the sockets").push(client);
            }
        });
        relay
    }

    /// The URL that goes through the relay. It has a query, so further parameters follow `&`.
    pub fn url(&self) -> String {
        self.url.to_string()
    }

    /// Once requests have held each of `words` in turn, does `cut` to the connection that sent the last.
    pub fn cut_at(&self, words: &[&'static str], cut: Cut) {
        *self.shared.plan.lock().expect("the plan") = (words.to_vec(), Some(cut));
    }

    /// Whether no cut is still to come.
    pub fn has_cut(&self) -> bool {
        self.shared.plan.lock().expect("the plan").1.is_none()
    }

    /// Closes every connection, as a server's restart would.
    pub fn close_all(&self) {
        for socket in self.shared.sockets.lock().expect("the sockets").iter() {
            socket.shutdown(Shutdown::Both).ok();
        }
    }

    /// How many connections have been opened.
    pub fn connections(&self) -> usize {
        self.shared.sockets.lock().expect("the sockets").len()
    }

    /// How often the server has begun to speak.
    pub fn round_trips(&self) -> usize {
        self.shared.round_trips.load(SeqCst)
    }
}

impl Shared {
    /// Carries one direction. One thread reads while another waits out the delay, as on a long wire.
    fn carry(self: &Arc<Self>, from: &TcpStream, to: &TcpStream, is_request: bool, link: &Arc<Link>) {
        let [mut from, mut to] = [from, to].map(|socket| socket.try_clone().expect("a socket"));
        to.set_nodelay(true).ok();
        let (wire, arrivals) = mpsc::channel::<(Instant, Vec<u8>)>();
        thread::spawn(move || {
            for (due, bytes) in arrivals {
                thread::sleep(due.saturating_duration_since(Instant::now()));
                to.write_all(&bytes).ok();
            }
            to.shutdown(Shutdown::Both).ok();
        });

        let (shared, link) = (Arc::clone(self), Arc::clone(link));
        thread::spawn(move || {
            let mut buffer = vec![0; 1 << 16];
            while let Ok(length @ 1..) = from.read(&mut buffer) {
                let was_answered = link.is_answered.swap(!is_request, SeqCst);
                shared.round_trips.fetch_add(usize::from(!is_request && !was_answered), SeqCst);
                match is_request.then(|| shared.cut_due(&buffer[..length])) {
                    Some(Some(Cut::Silence)) => return drop(std::io::copy(&mut from, &mut std::io::sink())),
                    Some(Some(Cut::LoseRequest)) => return,
                    Some(Some(Cut::LoseReply)) => link.loses_reply.store(true, SeqCst),
                    None if link.loses_reply.load(SeqCst) => return,
                    _ => {}
                }
                wire.send((Instant::now() + shared.one_way, buffer[..length].to_vec())).ok();
            }
        });
    }

    fn cut_due(&self, request: &[u8]) -> Option<Cut> {
        let (words, cut) = &mut *self.plan.lock().expect("the plan");
        let word = words.first()?.as_bytes();
        if request.windows(word.len()).any(|window| window == word) {
            words.remove(0);
        }
        cut.take_if(|_| words.is_empty())
    }
}
