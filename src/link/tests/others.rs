//! Procedures, stores, third parties, imports and platform traffic.

use super::{check, graph};
use crate::graph::Class;

#[test]
fn packages_then_addresses_separate_rpc_namesakes() {
    check(
        "service app
         service new
         service old
         service older
         contract protos service=bank.v1.Loans method=GetLoan packages=example.com/gen/v1;bankv1
         contract protos service=bank.v2.Loans method=GetLoan packages=example.com/gen/v2
         rpc-serve new service=bank.v2.Loans
         rpc-serve old service=bank.v1.Loans
         rpc-serve older service=bank.v1.Loans
         rpc-call app service=example.com/gen/v2.Loans method=getLoanAsync
         rpc-call app service=bankv1.Loans method=get_loan address=old:50051
         rpc-call app service=Loans method=GetLoan",
        &[
            "app -> new grpc bank.v2.Loans/GetLoan",
            "app -> old grpc bank.v1.Loans/GetLoan",
            "ambiguous: Loans/GetLoan",
        ],
    );
}

#[test]
fn a_gateway_serves_and_calls_the_mapped_methods() {
    check(
        "service edge
         service loans
         service web
         contract protos service=bank.Loans method=Get http-method=get http-path=/v1/loans/{id}
         contract protos service=bank.Loans method=Purge
         rpc-serve loans service=Loans
         rpc-call edge service=Loans
         http-call web url=<base>/v1/loans/7",
        &["edge -> loans grpc bank.Loans/Get", "web -> edge http GET /v1/loans/{} (medium)"],
    );
}

#[test]
fn one_stock_build_can_be_several_instances() {
    check(
        "service app
         service seed from=mongo:7
         run first build=seed
         run second build=seed
         connect app address=mongodb://second/loans",
        &["app -> external:second db loans"],
    );
}

#[test]
fn rpc_needs_no_contract() {
    check(
        "service app
         service loans
         rpc-serve loans service=Loans
         rpc-call app service=Loans method=getLoan",
        &["app -> loans grpc Loans/GetLoan"],
    );
}

#[test]
fn each_repository_has_its_own_cache_but_a_host_is_shared() {
    let repo = |name| {
        format!(
            "repo acme/{name}
             service app
             run redis image=redis:7
             connect app engine=redis
             connect app address=jdbc:mysql://sql.example.com/{name}\n"
        )
    };
    check(
        &(repo("one") + &repo("two")),
        &[
            "one/app -> external:one/redis db (medium)",
            "one/app -> external:sql.example.com db one",
            "two/app -> external:two/redis db (medium)",
            "two/app -> external:sql.example.com db two",
        ],
    );
}

#[test]
fn a_driver_alone_and_an_embedded_database_make_no_edge() {
    check(
        "service app needs=mysql-connector-j needs=spring-boot-starter-data-jpa
         run db image=mysql
         set app spring.datasource.url=jdbc:h2:mem:db",
        &[],
    );
}

#[test]
fn a_folder_that_extends_a_stock_image_is_an_external() {
    let text = "service app needs=mongoose
        service seed from=mongo:7
        run app build=app STORE_URL=mongodb://docs/loans
        run docs build=seed";
    check(text, &["app -> external:docs db loans (medium)"]);
    assert_eq!(graph(text).nodes[1].class, Some(Class::Database));
}

#[test]
fn third_parties_are_one_node_by_host_or_sdk() {
    check(
        "service app
         connect app engine=stripe
         connect app engine=stripe protocol=webhook path=/hooks/:id
         http-call app method=POST url=https://api.stripe.com/v1/refunds
         connect app address=smtp://mail.example.com",
        &[
            "app -> external:mail.example.com smtp",
            "app -> external:stripe http",
            "app -> external:stripe http POST /v1/refunds",
            "external:stripe -> app webhook POST /hooks/{}",
        ],
    );
}

#[test]
fn imports_cross_repositories_and_only_used_libraries_are_nodes() {
    let text = "repo acme/kit
        library log package=@acme/log
        library unused package=@acme/unused
        repo acme/one
        service app needs=@acme/log needs=left-pad";
    check(text, &["one/app -> kit/log import @acme/log"]);
    assert_eq!(graph(text).nodes.len(), 2);
}

#[test]
fn a_library_that_consumes_whatever_it_is_told_is_no_service() {
    let nodes = |topic| graph(&format!("library kit\nconsume kit broker=kafka from={topic}")).nodes;
    assert!(nodes("<topic>").is_empty() && !nodes("loans").is_empty());
}

#[test]
fn an_address_is_an_env_edge_only_when_nothing_calls_it() {
    check(
        "service app
         service called
         service named
         service web
         run app build=app A_URL=http://called B_URL=http://named CORS_ORIGIN=http://web
         http-call app url=${A_URL}/<path>",
        &["app -> called http (medium)", "app -> named env (medium)"],
    );
}

#[test]
fn platform_traffic_comes_from_settings_starters_and_containers() {
    check(
        "service app needs=spring-cloud-starter-netflix-eureka-client needs=spring-cloud-starter-config
         service names needs=spring-cloud-starter-netflix-eureka-server
         service settings needs=spring-cloud-config-server
         set app spring.config.import=optional:configserver:http://settings:8888
         run log image=bitnami/kafka KAFKA_ZOOKEEPER_CONNECT=zoo:2181
         run zoo image=zookeeper",
        &[
            "app -> names http (medium) (platform)",
            "app -> settings http (platform)",
            "external:log -> external:zoo env (medium) (platform)",
        ],
    );
}
