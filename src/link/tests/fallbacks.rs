//! Addresses that say little: local ports, stand-ins, and unknown bases.

use super::check;

#[track_caller]
fn check_in_bank(text: &str, expected: &[&str]) {
    let bank = "service app
        service loans
        service vault
        route loans method=GET path=/rates
        route loans method=GET path=/items/:id
        route vault method=GET path=/items/:id
        route vault method=GET path=/boxes";
    check(&format!("{bank}\n{text}"), expected);
}

#[test]
fn a_port_does_not_lead_to_a_service_that_lacks_the_route() {
    check_in_bank(
        "set loans server.port=8081
         http-call app url=http://localhost:8081/boxes
         http-call app url=http://localhost:8081/alarms",
        &["app -> vault http GET /boxes (medium)", "unknown-host: localhost:8081/alarms"],
    );
}

#[test]
fn an_unknown_port_is_not_port_80() {
    check_in_bank(
        "run vault build=vault port=80
         http-call loans url=http://127.0.0.1:<port>/items/1",
        &["self-call: 127.0.0.1/items/1"],
    );
}

#[test]
fn a_shared_port_leaves_it_to_the_path() {
    check_in_bank(
        "set app server.port=3000
         set loans server.port=3000
         route loans method=GET path=/status
         http-call app url=http://localhost:3000/rates
         http-call app url=http://localhost:3000/status",
        &["app -> loans http GET /rates (medium)", "ambiguous: localhost:3000/status"],
    );
}

#[test]
fn a_local_address_that_leads_nowhere_gives_way_to_the_name_of_its_setting() {
    check_in_bank(
        "set app loans.url=127.0.0.1:9700
         http-call app base=${loans.url} url=/items/1
         http-call app url=${VAULT_API_HOST:http://localhost:6013}/items/1
         http-call app url=${loans.url}/alarms",
        &[
            "app -> loans http GET /items/{} (medium)",
            "app -> vault http GET /items/{} (medium)",
            "unknown-host: 127.0.0.1:9700/alarms",
        ],
    );
}

#[test]
fn stand_ins_count_as_unset() {
    for value in ["op://team/vault/url", "https://safe.example.com", "http://safe.invalid", ""] {
        check_in_bank(
            &format!("set app VAULT_URL={value}\nhttp-call app url=${{VAULT_URL}}/items/1"),
            &["app -> vault http GET /items/{} (medium)"],
        );
    }
    check_in_bank(
        "set app MAPS_URL=https://maps.example.org
         http-call app url=${MAPS_URL}/tiles",
        &["unset-setting: maps.example.org/tiles"],
    );
}

#[test]
fn an_empty_default_is_unset_unless_a_proxy_rule_takes_the_path() {
    let call = "http-call app url=${VAULT_URL:}/items/1";
    check_in_bank(call, &["app -> vault http GET /items/{} (medium)"]);
    check_in_bank(
        &format!("proxy app to=http://loans path=/items\n{call}"),
        &["app -> loans http", "app -> loans http GET /items/{}"],
    );
}

#[test]
fn a_call_without_a_path_has_no_channel() {
    check_in_bank(
        "route loans method=GET path=/
         http-call app base=http://loans
         http-call app base=${VAULT_API_URL}
         http-call vault base=${LOANS_API_URL} url=<path>",
        &[
            "app -> loans http (medium)",
            "app -> vault http (medium)",
            "vault -> loans http (medium)",
        ],
    );
}

#[test]
fn an_unknown_base_is_a_self_call_only_if_no_one_other_service_has_the_path() {
    check_in_bank(
        "http-call loans url=<base>/items/1
         http-call loans url=<base>/rates",
        &["loans -> vault http GET /items/{} (medium)", "self-call: {}/rates"],
    );
}

#[track_caller]
fn check_in_harbour(text: &str, expected: &[&str]) {
    let harbour = "repo acme/desk
        service desk
        repo acme/berths
        service berth-registry
        route berth-registry method=GET path=/api/v1/slots/:id
        route berth-registry method=GET path=/tides/high
        repo acme/front
        service berth-gateway
        route berth-gateway method=GET path=/api/v1/slots/:id";
    check(&harbour.replace("service desk", &format!("service desk\n{text}")), expected);
}

#[test]
fn a_part_of_a_name_counts_where_a_route_agrees() {
    let slots = ["desk/desk -> berths/berth-registry http GET /api/v1/slots/{} (medium)"];
    check_in_harbour("http-call desk url=${BERTH_API_V1}/slots/<id>", &slots);
    check_in_harbour("set desk BERTHS=<stored>\nhttp-call desk url=${BERTHS}/slots/<id>", &slots);
    check_in_harbour("http-call desk url=http://berth-regi/api/v1/slots/1", &slots);
    check_in_harbour("http-call desk url=http://acme-berth/api/v1/slots/1", &slots);
    check_in_harbour(
        "http-call desk method=GET url=${BERTH_URL:http://localhost:81}/tides/<kind>",
        &["desk/desk -> berths/berth-registry http GET /tides/{} (medium)"],
    );
}

#[test]
fn a_part_of_a_name_is_not_enough() {
    check_in_harbour(
        "http-call desk url=${BERTH_URL}/cranes/1
         http-call desk url=${BERTH_ARCHIVE_URL}/slots/1
         http-call desk url=http://berth-v2/tides/high
         http-call desk url=${BERTH_URL:http://old-mainframe}/tides/high",
        &[
            "unset-setting: ${BERTH_URL}/cranes/1",
            "unset-setting: ${BERTH_ARCHIVE_URL}/slots/1",
            "unknown-host: berth-v2/tides/high",
            "unknown-host: old-mainframe/tides/high",
        ],
    );
}

#[test]
fn a_path_names_the_service_behind_an_unknown_gateway() {
    check_in_bank(
        "http-call app url=http://edge-gateway/apis/vault/items/1
         http-call app url=http://edge-gateway/apis/vault/rates
         http-call app url=http://archive/vault/boxes",
        &[
            "app -> vault http GET /items/{} (medium)",
            "unknown-host: edge-gateway/apis/vault/rates",
            "unknown-host: archive/vault/boxes",
        ],
    );
}

#[test]
fn a_key_may_start_with_the_callers_name_and_shorten_words_to_initials() {
    let slots = ["desk/desk -> berths/berth-registry http GET /api/v1/slots/{} (medium)"];
    check_in_harbour("http-call desk url=${DESK_BERTH_URL}/slots/<id>", &slots);
    check_in_harbour(
        "http-call desk url=${DESK_CRANE_URL}/slots/1
         http-call desk url=${BR_URL}/slots/2",
        &["unset-setting: ${DESK_CRANE_URL}/slots/1", "unset-setting: ${BR_URL}/slots/2"],
    );
    check(
        "repo acme/desk
         service desk
         http-call desk url=${PILOT_CP_HOST}/shifts
         repo acme/pilots
         service pilot-control-plane
         route pilot-control-plane method=GET path=/pilot/shifts",
        &["desk/desk -> pilots/pilot-control-plane http GET /pilot/shifts (medium)"],
    );
}

#[test]
fn a_stock_port_alone_does_not_lead_to_a_program_that_is_deployed_apart() {
    let proxy = |app, port| {
        format!(
            "service {app}
             service vault
             run vault build=vault
             set vault server.port={port}
             proxy app to=http://localhost:{port}"
        )
    };
    check(&proxy("app module=app", 8080), &["unknown-host: localhost:8080"]);
    check(&proxy("app module=app", 8417), &["app -> vault http"]);
    check(&proxy("app", 8080), &["app -> vault http"]);
}

#[test]
fn the_addresses_of_unit_tests_do_not_hide_a_settings_name() {
    check_in_bank(
        "set@junit app vault.url=http://made-up.com
         http-call app url=${vault.url}/items/1",
        &["app -> vault http GET /items/{} (medium)"],
    );
}

#[test]
fn a_label_beside_an_unset_address_may_end_in_client() {
    check_in_bank(
        "http-call app base=${peers.safe.url} service=vaultClient url=/items/1",
        &["app -> vault http GET /items/{}"],
    );
}

#[test]
fn a_keys_namesake_that_lacks_the_route_gives_way_to_a_like_name() {
    let archives = |line: &str| {
        format!(
            "service app
             service archive needs=react
             service archive-backend
             route archive-backend method=GET path=/api/entries/:id
             http-call app url=${{ARCHIVE_URL}}/api/entries/1
             {line}"
        )
    };
    let backend = ["app -> archive-backend http GET /api/entries/{} (medium)"];
    check(&archives(""), &backend);
    check(&archives("route archive method=GET path=/healthz"), &backend);
    check(
        &archives("route archive method=GET path=/api/entries/:id"),
        &["app -> archive http GET /api/entries/{} (medium)"],
    );
}

#[test]
fn a_path_whose_first_word_only_fills_a_parameter_leads_nowhere() {
    check_in_bank(
        "route vault method=GET path=/:id/find
         http-call app url=${CATALOG_URL}/records/find",
        &["unset-setting: ${CATALOG_URL}/records/find"],
    );
}

#[test]
fn a_blank_setting_goes_by_a_like_name() {
    check_in_harbour(
        "set desk BERTH_SERVICE=\nhttp-call desk url=${BERTH_SERVICE}/slots/<id>",
        &["desk/desk -> berths/berth-registry http GET /api/v1/slots/{} (medium)"],
    );
}

#[test]
fn a_guess_may_skip_a_version_that_no_route_has() {
    let call = "http-call app url=<vault>/api/v2/boxes";
    check_in_bank(call, &["app -> vault http GET /boxes (medium)"]);
    check_in_bank(
        &format!("route vault method=GET path=/v1/keys\n{call}"),
        &["dynamic: {}/api/v2/boxes"],
    );
}

#[test]
fn a_url_of_another_scheme_is_no_call() {
    check_in_bank("http-call app url=s3://vault/boxes\nhttp-call app url=plugin://rates/", &[]);
}

#[test]
fn routes_that_no_program_imports_belong_to_the_modules_namesake() {
    let mut repos = super::facts(
        "library docks module=docks
         service programs/docks uses=docks
         service programs/sync uses=docks
         route docks method=POST path=/berths",
    );
    repos[0].inventory.projects[1].names.push("docks".into());
    let profiles = super::Profiles::load(&[]).unwrap();
    let graph = super::link(&repos, &profiles, &super::LinkOptions::default());
    assert_eq!(graph.routes[0].service.as_str(), "acme/all/docks");
}

#[test]
fn a_vendors_document_gives_its_holder_no_routes() {
    let served = |server: &str, coded: &str| {
        let text = format!(
            "service till
             contract till/spec+till service=Cards server={server} protocol=http
             route till/spec+till method=POST path=/charges
             route till method=GET path={coded}"
        );
        super::graph(&text).routes.len()
    };
    assert_eq!(served("https://api.stripe.com", "/health"), 1);
    assert_eq!(served("https://api.cards.io", "/baskets/open"), 1);
    assert_eq!(served("https://api.cards.io", "/charges/open"), 2);
    assert_eq!(served("https://api.acme.io", "/baskets/open"), 2);
}

#[test]
fn a_script_is_no_value_of_a_parameter() {
    check_in_bank(
        "run vault build=vault port=80
         http-call app url=http://localhost/items/index.php",
        &["unknown-host: localhost/items/index.php"],
    );
}

#[test]
fn a_catch_all_does_not_bear_out_a_port_in_another_repository() {
    check(
        "repo acme/desk
         service desk
         run berth-registry image=acme/berth-registry port=5000
         http-call desk url=http://localhost:5000/crews
         repo acme/berths
         service berth-registry
         route berth-registry method=GET path=/slots
         route berth-registry method=ANY path=*",
        &["unknown-host: localhost:5000/crews"],
    );
}

#[test]
fn a_client_without_a_base_does_not_go_by_a_like_name() {
    check_in_harbour(
        "http-call desk base=${client.BerthClient:} url=/slots/1",
        &["no-route: /slots/1"],
    );
}

#[test]
fn a_pages_request_stays_under_its_own_programs_version() {
    let mut repos = super::facts(
        "service desk
         service loans
         route desk method=GET path=/api/v3/notes
         route loans method=GET path=/api/v3/rates
         http-call desk url=/api/v3/rates",
    );
    repos[0].sites[2].at.file = "desk/page.js".into();
    let profiles = super::Profiles::load(&[]).unwrap();
    let graph = super::link(&repos, &profiles, &super::LinkOptions::default());
    assert_eq!(super::outline(&graph), ["no-route: /api/v3/rates"]);
}

#[test]
fn a_workloads_name_does_not_claim_a_project_whose_own_image_runs_beside_it() {
    check(
        "repo acme/core
         service backend
         repo acme/shop
         service backend
         service desk
         run backend image=acme/platform
         run shop-backend image=acme/shop-backend
         run desk build=desk
         http-call desk method=GET url=http://backend/keys",
        &["shop/desk -> core/backend http GET /keys (medium)"],
    );
}

#[test]
fn one_of_two_telling_segments_does_not_lead_to_another_repository() {
    check_in_harbour(
        "http-call desk url=<base>/tides/high
         http-call desk url=<base>/docks/<id>/cranes
         repo acme/yard
         service yard
         route yard method=GET path=/docks/:id/:part",
        &[
            "desk/desk -> berths/berth-registry http GET /tides/high (medium)",
            "dynamic: {}/docks/{}/cranes",
        ],
    );
}

#[test]
fn a_path_does_not_outweigh_a_setting_that_is_named_after_something_else() {
    check_in_bank(
        "http-call app url=${LOCKER_URL}/boxes
         http-call app url=${DEPOT_URL:http://localhost:9}/boxes",
        &["unset-setting: ${LOCKER_URL}/boxes", "unknown-host: localhost:9/boxes"],
    );
    check_in_harbour(
        "http-call desk url=${TIDES_URL}/tides/high",
        &["unset-setting: ${TIDES_URL}/tides/high"],
    );
    for key in ["API_URL", "BACKEND_URL", "DJANGO_URL", "ACME_URL", "BOXES_URL"] {
        check_in_bank(
            &format!("http-call app url=${{{key}}}/boxes"),
            &["app -> vault http GET /boxes (medium)"],
        );
    }
}

#[test]
fn a_base_path_that_is_named_after_a_service_leads_past_an_unseen_gateway() {
    check_in_bank(
        "set app VAULT_API_URL=/strongroom BRANCH_URL=/branch
         http-call app url=${VAULT_API_URL}/boxes
         http-call app url=${VAULT_API_URL}/rates
         http-call app url=${BRANCH_URL}/boxes",
        &[
            "app -> vault http GET /boxes (medium)",
            "no-route: /strongroom/rates",
            "no-route: /branch/boxes",
        ],
    );
}

#[test]
fn a_gateway_of_any_name_is_told_by_a_service_and_two_telling_segments() {
    check_in_bank(
        "route vault method=GET path=/boxes/:id/keys
         http-call app url=http://porch/vault/boxes/7/keys
         http-call app url=http://porch/vault/boxes",
        &["app -> vault http GET /boxes/{}/keys (medium)", "unknown-host: porch/vault/boxes"],
    );
}
