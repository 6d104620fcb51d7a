/// A text file's contents: UTF-8, or what its byte-order mark says, with `\n` line ends.
pub(crate) fn decode(bytes: &[u8]) -> Result<String, &'static str> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text.replace("\r\n", "\n").replace('\r', "\n")),
        _ => Err("it is not UTF-8 text; save it as UTF-8"),
    }
}
