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

    fn tag(payload: PL) -> StructureTag {
        StructureTag { class: TagClass::Universal, id: 4, payload }
    }

    fn leaf(bytes: impl AsRef<[u8]>) -> StructureTag {
        tag(PL::P(bytes.as_ref().to_vec()))
    }

    fn branch(parts: impl IntoIterator<Item = StructureTag>) -> StructureTag {
        tag(PL::C(parts.into_iter().collect()))
    }

    fn entry(dn: &str, attributes: &[(String, Vec<Vec<u8>>)]) -> StructureTag {
        let attribute =
            |(name, values): &(String, Vec<Vec<u8>>)| branch([leaf(name), branch(values.iter().map(leaf))]);
        branch([leaf(dn), branch(attributes.iter().map(attribute))])
    }

    #[test]
    fn a_tag_of_another_shape_is_no_entry() {
        let with = |attribute| branch([leaf("CN=a"), branch([attribute])]);
        for (case, tag) in [
            leaf("CN=a"),
            branch([leaf("CN=a")]),
            branch([leaf("CN=a"), branch([]), branch([])]),
            branch([branch([]), branch([])]),
            branch([leaf([0xff]), branch([])]),
            branch([leaf("CN=a"), leaf("cn")]),
            with(leaf("cn")),
            with(branch([leaf("cn"), leaf("a")])),
            with(branch([leaf("cn"), branch([branch([])])])),
            StructureTag { id: 5, ..entry("CN=a", &[]) },
        ]
        .into_iter()
        .enumerate()
        {
            assert!(Entry::read(tag).is_none(), "case {case}");
        }
    }

    proptest! {
        #![proptest_config(seeded())]

        #[test]
        fn an_entry_gives_its_name_and_the_first_bytes_of_each_attribute_that_has_any(
            dn in ".{0,8}",
            attributes in vec(("[a-z]{1,4}", vec(vec(any::<u8>(), 0..4), 0..3)), 0..4),
        ) {
            let read = Entry::read(entry(&dn, &attributes)).unwrap();
            let firsts = attributes.into_iter().filter_map(|(name, values)| Some((name, values.into_iter().next()?)));
            prop_assert_eq!((read.dn, read.attributes), (dn, firsts.collect()));
        }

        #[test]
        fn any_cookie_comes_back_whole_and_any_bytes_are_survived(bytes in vec(any::<u8>(), 0..300)) {
            let control = RawControl::from(PagedResults { size: 0, cookie: bytes.clone() });
            prop_assert_eq!(cookie(&control.val.unwrap()), Some(bytes.clone()));
            prop_assert!(cookie(&bytes).is_none_or(|cookie| cookie.len() < bytes.len()));
        }
    }
}
