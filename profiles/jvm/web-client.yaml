name: web-client
about: Spring's WebClient and RestClient.
languages: [java, kotlin]
triggers: [WebClient, RestClient]
imports: [springframework.web.reactive.function.client, springframework.web.client]
dependencies: [springframework, spring-boot]
rules:
  - type: '(WebClient|RestClient)(\.Builder)?'
    makes: {handle: web-client}
  - call: '(WebClient|RestClient)\.(create|builder)'
    makes: {handle: web-client, base: "if(is(arg(0), 'handle'), arg(0).base, arg(0))"}
  - on: web-client
    call: 'baseUrl|uriBuilderFactory'
    updates: {base: arg(0)}
  # The `get()` of a supplier of clients looks like the start of a request.
  - on: [web-client, web-request]
    call: '(?<verb>get|post|put|patch|delete|head|options)'
    makes: {handle: web-request, base: this.base, method: verb}
  - on: [web-client, web-request]
    call: method
    makes: {handle: web-request, base: this.base, method: arg(0)}
  # A helper from a package whose source is not in the scan, such as `builder.withAuth(manager, url)`.
  - on: web-client
    call: '\w*(Web|Rest)Client'
    updates: {base: "arg(url | uri | baseUrl | baseUri | rootUri) ?? if(is(arg(0), 'setting'), arg(0)) ?? this.base"}
  - on: web-client
    call: '\w+'
    gives: this
  - on: web-request
    call: uri
    when: is(arg(0), 'function')
    makes: {handle: uri-builder, text: "''"}
    emits: {http-call: {method: this.method, url: "call(arg(0), result)", base: this.base}}
  - on: web-request
    call: uri
    when: is(arg(1), 'function')
    makes: {handle: uri-builder, path: arg(0), text: arg(0)}
    emits: {http-call: {method: this.method, url: "call(arg(1), result)", base: this.base}}
  - on: web-request
    call: uri
    when: arg(1) && matches(arg(0), '^(https?://)?\{\w')
    emits: {http-call: {method: this.method, url: "before(arg(0), '{') + arg(1) + after(arg(0), '}')", base: this.base}}
  - on: web-request
    call: uri
    emits: {http-call: {method: this.method, url: arg(0), base: this.base}}
  - on: web-request
    call: 'retrieve|(exchange|awaitExchange)\w*'
    when: has(this.base)
    emits: {http-call: {method: this.method, base: this.base}}
  - on: web-request
    call: 'accept(Charset)?|content(Type|Length)|headers?|cookies?|attributes?|apiVersion|if(NoneMatch|ModifiedSince)|httpRequest|body\w*'
    gives: this
examples:
  - files:
      Clients.java: |
        class Clients {
          @Bean WebClient prices(WebClient.Builder builder) { return builder.baseUrl("http://prices").build(); }
          @Bean WebClient stock() { return WebClient.create("http://stock"); }
        }
      Shop.java: |
        class Shop {
          private final WebClient client;
          Shop(@Qualifier("stock") WebClient client) { this.client = client; }
          void run(String id) {
            client.get().uri("/items/{id}", id).retrieve();
            client.method(HttpMethod.PUT).uri(b -> b.path("/items").queryParam("id", id).build()).retrieve();
            client.delete().uri("{base}/drafts", "http://mail").retrieve();
            RestClient.create().post().uri("http://mail/send").retrieve();
          }
        }
    facts:
      - call GET http://stock/items/{id}
      - call PUT http://stock/items
      - call POST http://mail/send
      - call DELETE http://mail/drafts
  - language: kotlin
    code: |
      class Shop(builder: WebClient.Builder, @Value("\${stock.url}") url: String) {
        private val client = builder.baseUrl(url).build()
        suspend fun count(id: String) = client.get().uri { it.path("/items/{id}").build(id) }.retrieve().awaitBody<Int>()
        fun clear() = client.delete().uri("/items") { it.path("/old").build() }.retrieve()
      }
    facts: ['call GET ${stock.url}/items/{id}', 'call DELETE ${stock.url}/items/old']
  - language: kotlin
    code: |
      import org.springframework.web.reactive.function.client.WebClient
      class Wiring(@Value("\${locks.url}") val address: String) {
        @Bean fun locks(builder: WebClient.Builder): WebClient = builder.signedWebClient(keys, url = address)
      }
      class Gate(private val locks: WebClient) { fun open() = locks.put().uri("/bolts").retrieve() }
    facts:
      - call PUT ${locks.url}/bolts
  - code: |
      import org.springframework.web.client.RestClient;
      class Tides {
        void read() {
          RestClient.create("http://tides/today").get().apiVersion(2).cookie("a", "b").exchangeForRequiredValue(reader);
          RestClient.create("http://tides/unsent").get().cookie("a", "b");
        }
      }
    facts:
      - call GET http://tides/today
