//! `serve`.

mod syncing;

use std::net::{SocketAddr, ToSocketAddrs};

use anyhow::{Context, Result, ensure};
use axum::serve::ListenerExt;
use roster_server::{Access, Server};
use tokio::net::TcpListener;
use tokio::runtime::{Builder, Handle};
use tokio::sync::oneshot;

use self::syncing::Syncing;
use super::Global;
use super::sync::interrupt;
use crate::failure::Usage;
use crate::settings::{self, Provider};

#[derive(Debug, clap::Args)]
pub(super) struct Serve {
    /// The address and port to answer on. Any but loopback needs a token or sign-in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1:8080", value_parser = address)]
    listen: SocketAddr,

    /// The pages' heading, such as the company's name [default: after the top group, if there is only one]
    #[arg(long, value_name = "TEXT")]
    title: Option<String>,

    /// How people sign in [default: oidc if ROSTER_OIDC_ISSUER is set, and otherwise not at all]
    #[arg(long, value_name = "HOW")]
    sign_in: Option<Provider>,

    #[command(flatten)]
    syncing: Syncing,
}

impl Serve {
    pub(super) async fn run(&self, global: &Global) -> Result<()> {
        // Requests get threads of their own, so that they never wait for a sync or a reload on this one.
        let threads = Builder::new_multi_thread().thread_name("requests").enable_all().build()?;
        let result = self.serve(threads.handle(), global).await;
        threads.shutdown_background();
        result
    }

    async fn serve(&self, threads: &Handle, global: &Global) -> Result<()> {
        // The books get connections of their own, which the requests' threads use.
        let mut server = Server::default().with_books(global.database()?.books());
        if let Some(title) = &self.title {
            server = server.with_title(title);
        }
        let database = global.database()?;
        let router = server.router(self.access()?);
        let syncing = self.syncing.prepare(global, server.pulse())?;

        let listener = threads.spawn(TcpListener::bind(self.listen)).await?;
        let listener = listener.with_context(|| format!("could not listen on {}", self.listen))?;
        let address = listener.local_addr()?;
        // Without this, the end of an answer can wait for the client to acknowledge its start.
        let listener = listener.tap_io(|stream| drop(stream.set_nodelay(true)));
        let (stop, stopped) = oneshot::channel::<()>();
        let answering = threads.spawn(roster_server::listen(listener, router, async { drop(stopped.await) }));

        let syncing = async {
            tracing::info!("Listening on http://{address}");
            if let Some(syncing) = syncing {
                syncing.await?;
            }
            std::future::pending().await
        };
        let result = tokio::select! {
            // The handlers have to be in place before anything else happens. A sync that is dropped rolls back.
            biased;
            signal = interrupt::signal() => signal.map(|name| tracing::info!("Stopping on {name}")).map_err(Into::into),
            never = server.follow(async || Ok(database.existing().await?)) => match never {},
            failure = syncing => failure,
        };
        drop(stop);
        answering.await?;
        result
    }

    fn access(&self) -> Result<Access> {
        let access = settings::access(self.sign_in)?;
        ensure!(
            access.protects(self.listen.ip()),
            Usage(format!(
                "other machines could read the roster at {}; set ROSTER_SERVE_TOKEN or sign-in, or listen on 127.0.0.1",
                self.listen
            ))
        );
        Ok(access)
    }
}

fn address(typed: &str) -> Result<SocketAddr, &'static str> {
    let addresses = typed.to_socket_addrs().into_iter().flatten();
    // `localhost` may be both ::1 and 127.0.0.1, and more clients try the second.
    addresses.min_by_key(SocketAddr::is_ipv6).ok_or("give an address and a port, such as 127.0.0.1:8080")
}
