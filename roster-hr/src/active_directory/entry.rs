//! Taking search results apart. ldap3's own functions for this panic on a malformed one, and take bytes that
//! happen to be valid UTF-8 for text.

use ldap3::asn1::{StructureTag, parse_tag};

/// An entry, with the first value of each attribute. Those that roster maps have only one.
#[derive(Debug)]
pub(super) struct Entry {
    pub(super) dn: String,
    pub(super) attributes: Vec<(String, Vec<u8>)>,
}

impl Entry {
    pub(super) fn read(tag: StructureTag) -> Option<Self> {
        const SEARCH_RESULT_ENTRY: u64 = 4;
        let [dn, list] = pair(tag.match_id(SEARCH_RESULT_ENTRY)?)?;
        let mut attributes = Vec::new();
        for attribute in list.expect_constructed()? {
            let [name, values] = pair(attribute)?;
            if let Some(value) = values.expect_constructed()?.into_iter().next() {
                attributes.push((string(name)?, value.expect_primitive()?));
            }
        }
        Some(Self { dn: string(dn)?, attributes })
    }

    pub(super) fn bytes(&self, attribute: &str) -> Option<&[u8]> {
        let (_, value) = self.attributes.iter().find(|(name, _)| name.eq_ignore_ascii_case(attribute))?;
        Some(value)
    }

    /// The value as trimmed text, unless it is blank or is not text.
    pub(super) fn text(&self, attribute: &str) -> Option<String> {
        let text = str::from_utf8(self.bytes(attribute)?).ok()?.trim();
        (!text.is_empty()).then(|| text.to_owned())
    }
}

/// The cookie in the value of a paged-results control.
pub(super) fn cookie(value: &[u8]) -> Option<Vec<u8>> {
    let (_, tag) = parse_tag(value).ok()?;
    let [_estimated_total, cookie] = pair(tag)?;
    cookie.expect_primitive()
}

fn pair(tag: StructureTag) -> Option<[StructureTag; 2]> {
    tag.expect_constructed()?.try_into().ok()
}

fn string(tag: StructureTag) -> Option<String> {
    String::from_utf8(tag.expect_primitive()?).ok()
}

#[cfg(test)]
mod tests {
    use ldap3::asn1::{PL, TagClass};
    use ldap3::controls::{PagedResults, RawControl};
    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;
    use crate::remote::testing::seeded;

    fn any_tag() -> impl Strategy<Value = StructureTag> {
        let tag = |payload| StructureTag { class: TagClass::Universal, id: 4, payload };
        let leaf = vec(any::<u8>(), 0..3).prop_map(move |bytes| tag(PL::P(bytes)));
        leaf.prop_recursive(5, 24, 2, move |inner| vec(inner, 0..4).prop_map(move |tags| tag(PL::C(tags))))
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn a_tag_of_any_shape_is_an_entry_only_if_it_has_two_parts(tag in any_tag()) {
            let parts = tag.clone().expect_constructed().map(|parts| parts.len());
            prop_assert!(Entry::read(tag).is_none() || parts == Some(2));
        }

        #[test]
        fn any_cookie_comes_back_whole_and_any_bytes_are_survived(bytes in vec(any::<u8>(), 0..300)) {
            let control = RawControl::from(PagedResults { size: 0, cookie: bytes.clone() });
            prop_assert_eq!(cookie(&control.val.unwrap()), Some(bytes.clone()));
            prop_assert!(cookie(&bytes).is_none_or(|cookie| cookie.len() < bytes.len()));
        }
    }
}
