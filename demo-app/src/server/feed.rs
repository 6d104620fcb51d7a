//! The fixtures as iCalendar.

use axum::{
    extract::RawQuery,
    http::{StatusCode, header::CONTENT_TYPE},
    response::IntoResponse,
};

use crate::fixtures::Subscription;

pub async fn serve(RawQuery(query): RawQuery) -> Result<impl IntoResponse, (StatusCode, String)> {
    let refuse = |message| (StatusCode::BAD_REQUEST, message);
    // Calendar apps may percent-encode the brackets of `cities[0]`, as a form does.
    let subscription: Subscription = serde_qs::Config::new()
        .max_depth(1)
        .use_form_encoding(true)
        .deserialize_str(&query.unwrap_or_default())
        .map_err(|cause| refuse(cause.to_string()))?;
    let mut lines = vec![
        "BEGIN:VCALENDAR".into(),
        "VERSION:2.0".into(),
        "PRODID:-//Saltmarsh Rovers//Fixtures//EN".into(),
    ];
    for fixture in subscription.fixtures().map_err(refuse)? {
        lines.extend([
            "BEGIN:VEVENT".into(),
            format!(
                "UID:{}-{:?}@saltmarsh.example",
                fixture.kick_off, fixture.team
            ),
            "DTSTAMP:20270101T000000Z".into(),
            format!("DTSTART:{}", fixture.kick_off),
            "DURATION:PT2H".into(),
            format!("SUMMARY:{}", fixture.title(subscription.names)),
            format!(
                "LOCATION:{}\\, {}",
                fixture.city.venue(),
                fixture.city.name()
            ),
            "END:VEVENT".into(),
        ]);
    }
    lines.push("END:VCALENDAR\r\n".into());
    Ok((
        [(CONTENT_TYPE, "text/calendar; charset=utf-8")],
        lines.join("\r\n"),
    ))
}
