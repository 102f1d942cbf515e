name: ruby-rest-client
about: The rest-client gem and its resources.
languages: [ruby]
triggers: [RestClient., 'RestClient::Re', "RestClient\n"]
rules:
  - call: 'RestClient\.(?<verb>get|post|put|patch|delete|head|options)'
    emits: {http-call: {method: verb, url: arg(0)}}
  - call: 'RestClient\.Request\.(execute|new)'
    emits: {http-call: {method: arg(method) ?? arg(0).method, url: arg(url) ?? arg(0).url}}
  - call: 'RestClient\.Resource\.new'
    makes: {handle: rest-client, url: arg(0)}
  - on: rest-client
    call: '(?<verb>get|post|put|patch|delete|head)'
    emits: {http-call: {method: verb, url: this.url}}
  - on: rest-client
    read: '.+'
    updates: {url: "join(this.url, name)"}
examples:
  - code: |
      RestClient.get "http://a/x", accept: :json
      RestClient::Request.execute(method: :delete, url: "http://a/y")
      site = RestClient::Resource.new("http://a")
      site["notes"].post("{}")
      RestClient::Resource.new("http://unused")
    facts: ['call GET http://a/x', 'call DELETE http://a/y', 'call POST http://a/notes']
  - code: |
      RestClient
        .get("http://docks/berths")
    facts: ['call GET http://docks/berths']
