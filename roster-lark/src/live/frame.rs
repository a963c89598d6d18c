//! The protobuf message in which everything on the connection travels.

const CONTROL: i32 = 0;

/// Fields that roster never reads are kept, since an acknowledgement has to return them.
#[derive(Clone, PartialEq, prost::Message)]
pub(super) struct Frame {
    #[prost(uint64, required, tag = 1)]
    seq_id: u64,
    #[prost(uint64, required, tag = 2)]
    log_id: u64,
    #[prost(int32, required, tag = 3)]
    service: i32,
    #[prost(int32, required, tag = 4)]
    method: i32,
    #[prost(message, repeated, tag = 5)]
    headers: Vec<Header>,
    #[prost(string, optional, tag = 6)]
    payload_encoding: Option<String>,
    #[prost(string, optional, tag = 7)]
    payload_type: Option<String>,
    #[prost(bytes = "vec", optional, tag = 8)]
    pub(super) payload: Option<Vec<u8>>,
    #[prost(string, optional, tag = 9)]
    log_id_new: Option<String>,
}

#[derive(Clone, PartialEq, prost::Message)]
struct Header {
    #[prost(string, required, tag = 1)]
    key: String,
    #[prost(string, required, tag = 2)]
    value: String,
}

impl Frame {
    pub(super) fn ping(service: i32) -> Self {
        Self { service, method: CONTROL, ..Self::default() }.with("type", "ping")
    }

    /// The answer to the frame that completed an event. Queueing a hint takes no whole millisecond.
    pub(super) fn into_acknowledgement(self) -> Self {
        Self { payload: Some(br#"{"code":200}"#.into()), ..self }.with("biz_rt", "0")
    }

    pub(super) fn header(&self, key: &str) -> Option<&str> {
        self.headers.iter().find(|header| header.key == key).map(|header| header.value.as_str())
    }

    pub(super) fn with(mut self, key: &str, value: &str) -> Self {
        self.headers.push(Header { key: key.into(), value: value.into() });
        self
    }
}
