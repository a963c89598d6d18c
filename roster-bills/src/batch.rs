//! Charges, many at a time.

use roster_core::Time;
use roster_core::costs::Amount;

/// The charges of some consecutive rows. They share one piece of text, so that a row allocates nothing.
#[derive(Debug)]
pub struct Batch {
    amounts: Vec<Amount>,
    times: Vec<Option<Time>>,
    /// Each charge's currency and then its labels, end to end.
    text: String,
    /// Where each of those starts, and where the last ends.
    bounds: Vec<u32>,
    labels_per_charge: usize,
}

/// One row of a bill.
#[derive(Clone, Copy, Debug)]
pub struct Charge<'a> {
    /// Negative for a credit.
    pub amount: Amount,
    /// In capitals, and empty if the bill names none.
    pub currency: &'a str,
    /// `None` if the bill has no dates.
    pub at: Option<Time>,
    text: &'a str,
    bounds: &'a [u32],
}

impl Batch {
    pub(crate) fn new(labels_per_charge: usize) -> Self {
        Self {
            amounts: Vec::new(),
            times: Vec::new(),
            text: String::new(),
            bounds: vec![0],
            labels_per_charge,
        }
    }

    pub(crate) fn push(
        &mut self,
        amount: Amount,
        at: Option<Time>,
        currency: &str,
        labels: impl Iterator<Item = impl AsRef<str>>,
    ) {
        self.amounts.push(amount);
        self.times.push(at);
        let start = self.text.len();
        self.push_text(currency);
        self.text[start..].make_ascii_uppercase();
        labels.for_each(|label| self.push_text(label.as_ref()));
    }

    fn push_text(&mut self, text: &str) {
        /// Far longer than any label that can have an owner. It keeps a batch small whatever its cells hold.
        const LONGEST: usize = 2048;
        self.text.push_str(&text[..text.floor_char_boundary(LONGEST)]);
        self.bounds.push(self.text.len() as u32);
    }

    /// In the order of the rows.
    pub fn charges(&self) -> impl Iterator<Item = Charge<'_>> {
        let bounds = self.bounds.windows(self.labels_per_charge + 2).step_by(self.labels_per_charge + 1);
        self.amounts.iter().zip(&self.times).zip(bounds).map(|((&amount, &at), bounds)| {
            let currency = &self.text[bounds[0] as usize..bounds[1] as usize];
            Charge { amount, currency, at, text: &self.text, bounds: &bounds[1..] }
        })
    }
}

impl<'a> Charge<'a> {
    /// What the row has in each place where its owner may be named, best first. Some may be empty.
    pub fn labels(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let text = self.text;
        self.bounds.windows(2).map(move |bounds| &text[bounds[0] as usize..bounds[1] as usize])
    }
}
