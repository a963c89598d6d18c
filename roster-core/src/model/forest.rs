//! Walking references between rows, in linear time and without recursion.

use std::collections::{HashMap, HashSet};
use std::hash::Hash;

use crate::IdPath;
use crate::model::Row;

/// `first` and all that is `above` it. A hand or an inferred past may have made a loop, which is walked once.
pub(crate) fn upwards<T, Id: Eq + Hash>(
    first: Option<T>,
    id: impl Fn(&T) -> Id,
    above: impl Fn(&T) -> Option<T>,
) -> impl Iterator<Item = T> {
    let mut met = HashSet::new();
    std::iter::successors(first, above).take_while(move |each| met.insert(id(each)))
}

/// Who is above whom, with each row known by its position in a slice.
pub(crate) struct Forest {
    above: Vec<Option<usize>>,
}

impl Forest {
    /// A reference to a row that is not among `rows` counts as none.
    pub(crate) fn of<R: Row>(rows: &[R]) -> Self {
        let positions: HashMap<_, _> = rows.iter().enumerate().map(|(at, row)| (row.id(), at)).collect();
        Self::new(rows.iter().map(|row| positions.get(&row.above()?).copied()).collect())
    }

    pub(crate) fn new(above: Vec<Option<usize>>) -> Self {
        Self { above }
    }

    pub(crate) fn above(&self, node: usize) -> Option<usize> {
        self.above[node]
    }

    pub(crate) fn cut(&mut self, node: usize) {
        self.above[node] = None;
    }

    /// Every loop, as its members in the order of their references.
    pub(crate) fn cycles(&self) -> Vec<Vec<usize>> {
        let mut reached_from = vec![None; self.above.len()];
        let mut cycles = Vec::new();
        for start in 0..self.above.len() {
            let mut next = Some(start);
            while let Some(node) = next.filter(|&node| reached_from[node].is_none()) {
                reached_from[node] = Some(start);
                next = self.above[node];
            }
            // A walk that meets an earlier walk has found nothing new. One that meets itself has.
            if let Some(entry) = next.filter(|&node| reached_from[node] == Some(start)) {
                let onward = |&node: &usize| self.above[node].filter(|&above| above != entry);
                cycles.push(std::iter::successors(Some(entry), onward).collect());
            }
        }
        cycles
    }

    /// Each node after the one above it. Nodes in or under a loop are left out.
    pub(crate) fn top_down(&self) -> Vec<usize> {
        let mut waiting = vec![0_usize; self.above.len()];
        for &above in self.above.iter().flatten() {
            waiting[above] += 1;
        }
        // Peeling leaves off gives the reverse order, and never reaches the members of a loop.
        let mut peeled: Vec<usize> = (0..waiting.len()).filter(|&node| waiting[node] == 0).collect();
        let mut done = 0;
        while let Some(&node) = peeled.get(done) {
            done += 1;
            if let Some(above) = self.above[node] {
                waiting[above] -= 1;
                if waiting[above] == 0 {
                    peeled.push(above);
                }
            }
        }
        let mut is_rooted = vec![false; waiting.len()];
        peeled.reverse();
        peeled.retain(|&node| {
            is_rooted[node] = self.above[node].is_none_or(|above| is_rooted[above]);
            is_rooted[node]
        });
        peeled
    }

    /// The path down to each row, itself included. It is `None` if too long, or in or under a loop.
    pub(crate) fn paths<R: Row>(&self, rows: &[R]) -> Vec<Option<IdPath>> {
        let mut paths: Vec<Option<IdPath>> = vec![None; rows.len()];
        for node in self.top_down() {
            paths[node] = match self.above[node] {
                None => IdPath::join(None, rows[node].id()),
                Some(above) => {
                    paths[above].as_ref().and_then(|path| IdPath::join(Some(path), rows[node].id()))
                }
            };
        }
        paths
    }

    /// Adds to each node's own count those of all nodes under it.
    pub(crate) fn totals(&self, mut counts: Vec<usize>) -> Vec<usize> {
        for node in self.top_down().into_iter().rev() {
            if let Some(above) = self.above[node] {
                counts[above] += counts[node];
            }
        }
        counts
    }
}

#[cfg(test)]
mod tests {
    use super::Forest;

    /// 0 is above 1, which is above 2. 3 and 4 form a loop with 5 under it, and 6 is above itself.
    fn tangle() -> Forest {
        Forest::new(vec![None, Some(0), Some(1), Some(4), Some(3), Some(4), Some(6)])
    }

    #[test]
    fn each_loop_is_found_once_without_what_hangs_from_it() {
        assert_eq!(tangle().cycles(), [vec![3, 4], vec![6]]);
    }

    #[test]
    fn only_rooted_nodes_are_ordered_and_summed() {
        assert_eq!(tangle().top_down(), [0, 1, 2]);
        assert_eq!(tangle().totals(vec![1; 7]), [3, 2, 1, 1, 1, 1, 1]);
    }
}
