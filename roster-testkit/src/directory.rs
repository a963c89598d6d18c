//! Active Directory for tests: the real controller of `scripts/with-samba`, and a script for what Samba never does.

use std::collections::VecDeque;
use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::{env, thread};

/// The domain controller that `scripts/with-samba` started. It holds the people of `directory.ldif`.
#[derive(Debug)]
pub struct Samba {
    /// The `ldaps://` address.
    pub url: String,
    /// The `ldap://` address.
    pub start_tls_url: String,
    /// An ordinary account, which is listed like any other.
    pub user: String,
    /// That account's password.
    pub password: String,
    /// The root of the domain.
    pub base: String,
    /// The file of the CA that signed the server's certificate.
    pub ca: String,
    /// The file of a CA that did not.
    pub other_ca: String,
}

impl Samba {
    /// Reads the script's variables, and panics without them.
    pub fn from_env() -> Self {
        let variable =
            |name| env::var(format!("ROSTER_TEST_LDAP_{name}")).expect("run under scripts/with-samba");
        Self {
            url: variable("URL"),
            start_tls_url: variable("STARTTLS_URL"),
            user: variable("USER"),
            password: variable("PASSWORD"),
            base: variable("BASE"),
            ca: variable("CA"),
            other_ca: variable("OTHER_CA"),
        }
    }
}

/// A plain LDAP server on loopback that gives each request the next of its answers.
///
/// It serves one connection at a time. Its thread ends when a connection closes with no answers left.
#[derive(Debug)]
pub struct ScriptedLdap {
    url: String,
    requests: Arc<Mutex<Vec<Vec<u8>>>>,
}

impl ScriptedLdap {
    /// Starts serving. A request after the last answer is met by hanging up.
    pub fn start(answers: impl IntoIterator<Item = Answer>) -> Self {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, 0)).expect("a free port");
        let url = format!("ldap://{}", listener.local_addr().expect("a bound address"));
        let requests = Arc::new(Mutex::new(Vec::new()));
        let log = Arc::clone(&requests);
        let mut answers = VecDeque::from_iter(answers);
        thread::spawn(move || {
            while !answers.is_empty() {
                // A client that hangs up is no fault of the server's.
                let _ = listener.accept().and_then(|(stream, _)| serve(stream, &mut answers, &log));
            }
        });
        Self { url, requests }
    }

    /// The `ldap://` address.
    pub fn url(&self) -> &str {
        &self.url
    }

    /// The encoded requests so far, apart from unbinds.
    pub fn requests(&self) -> Vec<Vec<u8>> {
        self.requests.lock().expect("the server has not panicked").clone()
    }
}

/// The messages that answer one request. The default is silence.
#[derive(Clone, Debug, Default)]
pub struct Answer {
    messages: Vec<Vec<u8>>,
    hangs_up: bool,
}

impl Answer {
    /// Closes the connection instead of answering.
    pub fn hang_up() -> Self {
        Self { hangs_up: true, ..Self::default() }
    }

    /// The result of a bind.
    pub fn bind(code: u8, text: &str) -> Self {
        Self::default().raw(result(0x61, code, text))
    }

    /// The result of an extended operation, such as StartTLS.
    pub fn extended(code: u8) -> Self {
        Self::default().raw(result(0x78, code, ""))
    }

    /// Adds an entry to a page.
    pub fn entry(self, dn: &str, attributes: &[(&str, &[u8])]) -> Self {
        let attribute =
            |(name, value): &(&str, &[u8])| ber(0x30, &[&octets(name), &ber(0x31, &[&octets(value)])]);
        let attributes: Vec<_> = attributes.iter().flat_map(attribute).collect();
        self.raw(ber(0x64, &[&octets(dn), &ber(0x30, &[&attributes])]))
    }

    /// Adds a referral to a page.
    pub fn referral(self, url: &str) -> Self {
        self.raw(ber(0x73, &[&octets(url)]))
    }

    /// Ends a page with the result `code`, and with the paging control if there is a `cookie`.
    pub fn done(self, code: u8, cookie: Option<&str>) -> Self {
        let control = cookie.map(|cookie| {
            let value = ber(0x30, &[&ber(0x02, &[&[0]]), &octets(cookie)]);
            ber(0xa0, &[&ber(0x30, &[&octets("1.2.840.113556.1.4.319"), &octets(value)])])
        });
        self.raw([result(0x65, code, ""), control.unwrap_or_default()].concat())
    }

    /// Adds a message whose content after the id is `bytes`.
    pub fn raw(mut self, bytes: Vec<u8>) -> Self {
        self.messages.push(bytes);
        self
    }
}

fn serve(mut stream: TcpStream, answers: &mut VecDeque<Answer>, log: &Mutex<Vec<Vec<u8>>>) -> io::Result<()> {
    const UNBIND: u8 = 0x42;
    stream.set_nodelay(true)?;
    loop {
        let request = read_element(&mut stream)?;
        let mut operation = &request[..];
        let id = read_element(&mut operation)?;
        if operation.first() == Some(&UNBIND) {
            return Ok(());
        }
        log.lock().expect("no test has panicked").push(operation.to_vec());
        let Some(Answer { messages, hangs_up: false }) = answers.pop_front() else { return Ok(()) };
        for message in messages {
            stream.write_all(&ber(0x30, &[&ber(0x02, &[&id]), &message]))?;
        }
    }
}

/// The content of the next BER element.
fn read_element(from: &mut impl Read) -> io::Result<Vec<u8>> {
    let mut read = |count: usize| {
        let mut bytes = vec![0; count];
        from.read_exact(&mut bytes).map(|()| bytes)
    };
    let length = match usize::from(read(2)?[1]) {
        short @ ..0x80 => short,
        long => read(long - 0x80)?.into_iter().fold(0, |length, byte| length << 8 | usize::from(byte)),
    };
    read(length)
}

fn result(tag: u8, code: u8, text: &str) -> Vec<u8> {
    ber(tag, &[&ber(0x0a, &[&[code]]), &octets(""), &octets(text)])
}

fn octets(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    ber(0x04, &[bytes.as_ref()])
}

/// Like Windows Server, this always writes a length in four bytes.
fn ber(tag: u8, parts: &[&[u8]]) -> Vec<u8> {
    let content = parts.concat();
    let length = u32::try_from(content.len()).expect("a small message");
    [&[tag, 0x84][..], &length.to_be_bytes(), &content].concat()
}
