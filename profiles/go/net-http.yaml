name: go-net-http
about: Go's net/http, as a client and as a server.
languages: [go]
imports: ['"net/http']
triggers:
  - http.Get(
  - http.Head(
  - http.Post
  - http.NewRequest
  - http.Client
  - http.DefaultClient
  - http.Handle(
  - http.HandleFunc(
  - http.StripPrefix(
  - ServeMux
  - http.ListenAndServe
  - http.Server{
rules:
  - call: 'net/http\.(?<verb>Get|Head|Post)(Form)?'
    emits: {http-call: {method: verb, url: arg(0)}}
  - call: 'go\.opentelemetry\.io/.+/otelhttp\.(?<verb>Get|Head|Post)(Form)?'
    emits: {http-call: {method: verb, url: arg(1)}}
  - call: 'net/http\.NewRequest'
    emits: {http-call: {method: arg(0), url: arg(1)}}
  - call: 'net/http\.NewRequestWithContext'
    emits: {http-call: {method: arg(1), url: arg(2)}}
  - type: 'net/http\.Client'
    makes: {handle: go-client}
  - extends: 'net/http\.Client'
    makes: {handle: go-client}
  - read: '(net/http|go\.opentelemetry\.io/.+/otelhttp)\.DefaultClient'
    makes: {handle: go-client}
  - on: go-client
    call: '(?<verb>Get|Head|Post)(Form)?'
    emits: {http-call: {method: verb, url: arg(0)}}

  - type: 'net/http\.(New)?ServeMux'
    makes: {handle: go-mux}
  - read: 'net/http\.DefaultServeMux'
    makes: {handle: go-mux}
  # Middleware stands for the router that it wraps, so that a mount reaches the routes.
  - call: 'net/http\.(Timeout|MaxBytes)Handler|(go\.opentelemetry\.io/.+/otelhttp|golang\.org/x/net/http2/h2c)\.NewHandler'
    when: is(arg(0), 'handle')
    gives: arg(0)
  - call: 'net/http\.StripPrefix'
    gives: arg(1)
    emits: {mount: {child: arg(1), prefix: arg(0)}}
  - call: 'net/http\.HandlerFunc'
    gives: arg(0)
  - call: 'net/http\.Handle(Func)?'
    emits: &route
      route:
        if: arg(1) && not(is(arg(1), 'handle'))
        method: before(arg(0), ' ')
        path: replace(after(arg(0), ' ') ?? arg(0), '{$}', '') + if(matches(arg(0), '/$'), '{*}', '')
        router: this
        handler: if(is(arg(1), 'function'), arg(1))
  - on: go-mux
    call: 'Handle(Func)?'
    emits: *route
  - call: 'net/http\.(ListenAndServe(TLS)?|Server)'
    when: is(arg(Addr | 0), 'text')
    emits: {service: {port: "after(arg(Addr | 0), ':') ?? arg(Addr | 0)"}}
examples:
  - code: |
      package main
      import "net/http"
      type stock struct {
        base   string
        client *http.Client
      }
      func (s *stock) count(id string) {
        s.client.Get(s.base + "/items/" + id)
        req, _ := http.NewRequest(http.MethodDelete, s.base+"/items", nil)
        req.Header.Get("/x")
      }
      func main() {
        s := &stock{base: "http://stock", client: http.DefaultClient}
        api := http.NewServeMux()
        api.HandleFunc("GET /notes/{id}", show)
        http.Handle("/v1/", http.StripPrefix("/v1", api))
        http.HandleFunc("/files/", files)
        http.ListenAndServe(":8080", nil)
      }
    facts:
      - call GET http://stock/items/{}
      - call DELETE http://stock/items
      - route GET /v1/notes/{id}
      - route ANY /files/{*}
      - service port=8080
  - code: |
      package main
      import "net/http"
      func main() {
        api := http.NewServeMux()
        api.HandleFunc("GET /notes", list)
        http.Handle("/v2/", http.StripPrefix("/v2", http.TimeoutHandler(api, limit, "late")))
      }
    facts: ['route GET /v2/notes']
  - code: |
      package main
      import ("net/http"; "go.opentelemetry.io/contrib/instrumentation/net/http/otelhttp")
      func main() {
        server := &http.Server{Addr: ":9000"}
        otelhttp.Post(ctx, "http://audit/entries", "text/plain", body)
      }
    facts: ['service port=9000', 'call POST http://audit/entries']
  - files:
      client.go: |
        package main
        import "net/http"
        type Courier struct { *http.Client }
      post.go: |
        package main
        func fetch(courier *Courier) { courier.Get("http://post/parcels") }
    facts: ['call GET http://post/parcels']
