//! Lists departments and their members, starting on the members while the tree is still arriving.

use std::collections::btree_map::Entry;
use std::collections::{BTreeMap, HashSet};
use std::sync::{Mutex, MutexGuard, PoisonError};

use futures_util::future::try_join;
use futures_util::{FutureExt, StreamExt, TryStreamExt, stream};
use roster_core::{PersonRecord, Progress};
use roster_http::level_by_level;
use tokio::sync::mpsc::{UnboundedSender, unbounded_channel};

use super::department::Department;
use super::user::User;
use super::{Reading, by_id};
use crate::api::{Endpoint, Error, MAX_CALLS_AT_ONCE, Page, Request};

const PAGE_SIZE: usize = 50;

/// Everything that was listed.
#[derive(Default)]
pub(super) struct Listed {
    pub(super) departments: BTreeMap<String, Department>,
    /// In the order of arrival, and once for each of a person's departments.
    pub(super) members: Vec<Member>,
    /// Departments that were listed, and then found to be gone.
    pub(super) closed: HashSet<String>,
    /// How many departments have been found, the root included.
    known: usize,
    /// Of how many the members have been listed.
    done: usize,
}

pub(super) struct Member {
    pub(super) record: PersonRecord,
    pub(super) listed_in: Option<String>,
    /// Whether Lark gave the person's own departments, of which everybody has at least the root.
    pub(super) names_department: bool,
}

/// Where a walk starts.
pub(super) enum Start {
    /// The configured root, which has members but is not kept.
    Root,
    /// These departments, whose subtrees may overlap.
    Granted(Vec<Department>),
}

pub(super) async fn walk(reading: &Reading<'_>, start: Start) -> Result<Listed, Error> {
    let walk = Walk { reading, listed: Mutex::default() };
    let (queue, mut queued) = unbounded_channel();
    // Unless the concurrent parts are boxed, the compiler cannot prove that this future is `Send`.
    let members = stream::poll_fn(|context| queued.poll_recv(context))
        .map(Ok)
        .try_for_each_concurrent(MAX_CALLS_AT_ONCE, |id| walk.list_members(id))
        .boxed();
    try_join(walk.list_tree(start, queue), members).await?;
    let mut listed = walk.listed.into_inner().unwrap_or_else(PoisonError::into_inner);
    listed.departments.retain(|id, _| !listed.closed.contains(id));
    Ok(listed)
}

/// The ids of departments whose members are yet to be listed. It closes when the tree is complete.
type Queue = UnboundedSender<String>;

struct Walk<'a> {
    reading: &'a Reading<'a>,
    listed: Mutex<Listed>,
}

impl Walk<'_> {
    async fn list_tree(&self, start: Start, queue: Queue) -> Result<(), Error> {
        let tops = match start {
            Start::Root => {
                let root = &self.reading.settings.root_department;
                self.listed().enqueue(root, &queue);
                vec![root.clone()]
            }
            Start::Granted(departments) => self.keep(departments, &queue),
        };
        let tops = stream::iter(tops).map(Ok);
        tops.try_for_each_concurrent(MAX_CALLS_AT_ONCE, |top| self.list_subtree(top, &queue)).boxed().await
    }

    async fn list_subtree(&self, top: String, queue: &Queue) -> Result<(), Error> {
        let all_levels = self.reading.api.each_page(children(&top, true), |page: Page<Department>| {
            self.keep(page.into_items(), queue);
        });
        match all_levels.await {
            Err(error) if error.is_too_large_to_recurse() => {
                tracing::debug!("department {top} is too large to list at once, so it is walked by level");
                let one_level = |id: String| async move {
                    let children =
                        self.unless_closed(&id, self.reading.api.list(children(&id, false)).await).await?;
                    Ok((self.keep(children, queue), ()))
                };
                let endless = |limit, unit| Error::endless(&children(&top, false), limit, unit);
                level_by_level(&top, one_level, endless).await.map(drop)
            }
            outcome => self.unless_closed(&top, outcome).await,
        }
    }

    /// A department that closed after it was listed has nothing in it. Any doubt about that is an error.
    async fn unless_closed<T: Default>(&self, id: &str, listing: Result<T, Error>) -> Result<T, Error> {
        let Reading { api, settings, .. } = self.reading;
        match listing {
            Err(error) if error.is_unknown_id() && id != settings.root_department => {
                let found = by_id::departments(api, &[id.to_owned()]).await?;
                if found.iter().any(|department| department.is_kept(settings)) {
                    return Err(error);
                }
                self.listed().closed.insert(id.to_owned());
                Ok(T::default())
            }
            listing => listing,
        }
    }

    /// Queues the departments that are new, and gives the ids of new and known ones alike.
    fn keep(&self, mut departments: Vec<Department>, queue: &Queue) -> Vec<String> {
        departments.retain(|department| department.is_kept(self.reading.settings));
        let ids = departments.iter().map(|department| department.id.clone()).collect();
        let mut listed = self.listed();
        for department in departments {
            match listed.departments.entry(department.id.clone()) {
                Entry::Vacant(entry) => {
                    let id = entry.insert(department).id.clone();
                    listed.enqueue(&id, queue);
                }
                // It changed between two listings. The order of arrival must not choose the version.
                Entry::Occupied(mut entry) if department < *entry.get() => *entry.get_mut() = department,
                Entry::Occupied(_) => {}
            }
        }
        (self.reading.on_progress)(listed.progress());
        ids
    }

    async fn list_members(&self, id: String) -> Result<(), Error> {
        let request =
            Request::contact(Endpoint::Members, &id).with("department_id", &id).with("page_size", PAGE_SIZE);
        let mut members = Vec::new();
        let take = |page: Page<User>| {
            let users = page.into_items().into_iter();
            members.extend(users.map(|user| user.into_member(Some(&id), self.reading)));
        };
        let listing = self.reading.api.each_page(request, take).await;
        self.unless_closed(&id, listing).await?;

        let mut listed = self.listed();
        for member in members {
            listed.members.push(member?);
        }
        listed.done += 1;
        (self.reading.on_progress)(listed.progress());
        Ok(())
    }

    fn listed(&self) -> MutexGuard<'_, Listed> {
        self.listed.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Listed {
    fn progress(&self) -> Progress {
        Progress { unit: "departments", done: self.done, total: Some(self.known) }
    }

    fn enqueue(&mut self, id: &str, queue: &Queue) {
        self.known += 1;
        queue.send(id.to_owned()).expect("the receiver outlives the walk");
    }
}

fn children(id: &str, all_levels: bool) -> Request {
    Request::contact(Endpoint::Children, id).with("fetch_child", all_levels).with("page_size", PAGE_SIZE)
}
