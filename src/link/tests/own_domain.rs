//! Public hosts of the caller's own organisation, and paths whose start is not known.

use super::check;

#[track_caller]
fn check_in_port(calls: &str, expected: &[&str]) {
    let port = format!(
        "repo acme/desk
         service pier-desk
         {calls}
         repo acme/berths
         service pier-berths
         route pier-berths method=GET path=/slots/:id
         route pier-berths method=GET path=/notes
         route pier-berths method=GET path=/api/v2/cranes/:id/loads
         repo acme/tides
         service pier-tides
         route pier-tides method=GET path=/notes
         ingress pier-tides path=/sea"
    );
    check(&port, expected);
}

#[test]
fn the_owners_domain_leads_to_the_one_service_with_the_path() {
    for host in ["api.acme.com", "acme.co.uk", "www.acme.io", "api.acme.uplands.edu"] {
        check_in_port(
            &format!("http-call pier-desk url=https://{host}/slots/1"),
            &["desk/pier-desk -> berths/pier-berths http GET /slots/{} (medium)"],
        );
    }
}

#[test]
fn a_label_a_prefix_or_a_rule_for_every_host_tells_services_apart() {
    for url in ["tides.acme.com/notes", "acme.com/api/tides/notes", "pier.org/sea/notes"] {
        check_in_port(
            &format!("http-call pier-desk url=https://{url}"),
            &["desk/pier-desk -> tides/pier-tides http GET /notes (medium)"],
        );
    }
}

#[test]
fn any_other_public_url_stays_external() {
    for (host, path) in [
        ("acme.com", "/notes"),
        ("acme.com", "/sea/charts"),
        ("acme.helpdesk.com", "/slots/1"),
        ("parking.acme.com", "/slots/1"),
        ("pier.org", "/slots/1"),
        ("maps.org", "/sea/notes"),
    ] {
        check_in_port(
            &format!("http-call pier-desk method=GET url=https://{host}{path}"),
            &[&format!("desk/pier-desk -> external:{host} http GET {path}")],
        );
    }
}

#[test]
fn an_unknown_base_may_hold_the_common_start_of_a_route() {
    check_in_port(
        "http-call pier-desk url=${API_URL}/cranes/<id>/loads
         http-call pier-desk url=${API_URL}/loads",
        &[
            "desk/pier-desk -> berths/pier-berths http GET /api/v2/cranes/{}/loads (medium)",
            "unset-setting: ${API_URL}/loads",
        ],
    );
}

#[test]
fn a_front_door_may_be_named_for_its_environment() {
    check_in_port(
        "http-call pier-desk url=https://qa-platform.acme.com/slots/1",
        &["desk/pier-desk -> berths/pier-berths http GET /slots/{} (medium)"],
    );
}
