name: http-rb
about: The http and httpx gems, with their chained options.
languages: [ruby]
imports: ['"http"', "'http'", httpx]
dependencies: [http, httpx]
triggers: [HTTP., HTTPX., "HTTP\n", "HTTPX\n"]
rules:
  - call: 'HTTPX?\.(?<verb>get|post|put|patch|delete|head)'
    emits: {http-call: {method: verb, url: arg(0)}}
  - call: 'HTTP\.persistent'
    makes: {handle: http-rb, base: arg(0)}
    passes: result
  - call: 'HTTPX?\.(headers|auth|basic_auth|accept|timeout|follow|via|cookies|use|with|plugin)'
    makes: {handle: http-rb, base: arg(origin)}
  - on: http-rb
    call: '(?<verb>get|post|put|patch|delete|head)'
    emits: {http-call: {method: verb, url: arg(0), base: this.base}}
  - on: http-rb
    call: request
    emits: {http-call: {method: arg(0), url: arg(1), base: this.base}}
  - on: http-rb
    call: 'persistent|with'
    updates: {base: "arg(origin | 0) ?? this.base"}
  - on: http-rb
    call: 'headers|auth|basic_auth|accept|timeout|follow|via|cookies|use|plugin'
    gives: this
examples:
  - code: |
      HTTP.get("http://a/x")
      HTTP.timeout(2).auth("key").post("http://a/y", json: {})
      HTTP.persistent("http://b") { |http| http.get("/z") }
      HTTP.headers(accept: "/none")
    facts: ['call GET http://a/x', 'call POST http://a/y', 'call GET http://b/z']
  - code: |
      HTTP
        .timeout(3)
        .get("http://docks/berths")
    facts: ['call GET http://docks/berths']
