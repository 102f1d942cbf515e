name: jetty-client
about: Jetty's HTTP client.
languages: [java, kotlin]
imports: [org.eclipse.jetty.client]
triggers: [HttpClient, CompletableResponseListener(]
rules:
  - type: 'org\.eclipse\.jetty\.client\.HttpClient'
    makes: {handle: jetty}
  - on: jetty
    call: '(?<verb>GET|FORM)'
    emits: {http-call: {method: "if(verb == 'GET', 'GET', 'POST')", url: arg(0)}}
  # Unlike those two, this only starts a request.
  - on: jetty
    call: POST
    makes: {handle: jetty-request, method: POST, url: arg(0)}
  - on: jetty
    call: newRequest
    makes: {handle: jetty-request, url: "if(argc == 2, 'http://' + arg(0) + ':' + arg(1), arg(0))"}
  - on: jetty-request
    call: method
    updates: {method: arg(0)}
  # Each of these replaces its whole part of the URL.
  - on: jetty-request
    call: path
    updates: {url: "resolve(this.url, join('/', arg(0)))"}
  - on: jetty-request
    call: host
    updates:
      url: >-
        (before(this.url, '://') ?? 'http') + '://' + arg(0)
        + (':' + after(before(after(this.url, '://') + '/', '/'), ':') ?? '') + ('/' + after(after(this.url, '://'), '/') ?? '')
  - on: jetty-request
    call: port
    when: after(this.url, '://')
    updates:
      url: >-
        before(this.url, '://') + '://' + before(before(after(this.url, '://') + '/', '/') + ':', ':')
        + ':' + arg(0) + ('/' + after(after(this.url, '://'), '/') ?? '')
  - on: jetty-request
    call: getURI
    gives: this.url
  - call: CompletableResponseListener
    gives: arg(0)
  - on: jetty-request
    call: send
    emits: {http-call: {method: this.method ?? 'GET', url: this.url}}
  - on: jetty-request
    call: '\w+'
    gives: this
examples:
  - code: |
      import org.eclipse.jetty.client.HttpClient;
      class Ferries {
        HttpClient http;
        void sail(Queue<String> outbox) {
          http.GET("http://piers/free");
          http.newRequest("tolls", 81).path("/fares").method(HttpMethod.PUT).timeout(5, SECONDS).send();
          http.POST("http://tolls").path("/tickets").send();
          outbox.send();
        }
      }
    facts: ['call GET http://piers/free', 'call PUT http://tolls:81/fares', 'call POST http://tolls/tickets']
  - code: |
      import org.eclipse.jetty.client.*;
      class Barges {
        org.eclipse.jetty.client.HttpClient http;
        void moor() {
          http.newRequest("http://piers/old/list").path("free").send();
          http.newRequest("http://localhost:81/gates").host("locks").send();
          http.newRequest("http://tolls:80/fares").port(82).send();
          Request request = http.POST("http://tugs/jobs");
          new CompletableResponseListener(request).send();
          http.newRequest("http://tugs/unsent").method("PUT");
        }
      }
    facts:
      - call GET http://piers/free
      - call GET http://locks:81/gates
      - call GET http://tolls:82/fares
      - call POST http://tugs/jobs
