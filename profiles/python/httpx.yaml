name: httpx
about: httpx and its clients, which keep the path of their base URL.
languages: [python]
triggers: [httpx]
rules:
  - read: httpx
    makes: {handle: httpx, is_module: yes}
  - type: 'httpx\.(Async)?Client'
    makes: {handle: httpx, base: arg(base_url)}
  - extends: 'httpx\.(Async)?Client'
    makes: {handle: httpx, base: arg(base_url)}
  - call: 'httpx\.(?<verb>get|post|put|patch|delete|head|options)'
    emits: {http-call: {method: verb, url: arg(0 | url)}}
  - call: 'authlib\.integrations\.httpx_client\.(Async)?OAuth[12]Client'
    makes: {handle: httpx, base: arg(base_url)}
  - call: 'httpx\.Request'
    emits: {http-call: {method: arg(0 | method), url: arg(1 | url)}}
  - on: httpx
    assign: base_url
    updates: {base: arg(0)}
  - on: httpx
    call: '(?<verb>get|post|put|patch|delete|head|options)'
    emits: {http-call: {method: verb, url: arg(0 | url), base: this.base}}
  - on: httpx
    call: 'request|stream|build_request'
    emits: {http-call: {method: arg(0 | method), url: arg(1 | url), base: this.base}}
examples:
  - code: |
      from httpx import AsyncClient
      async def read(id):
          async with AsyncClient(base_url="http://a/v2") as client:
              return await client.get(f"/items/{id}")
    facts: ['call GET http://a/v2/items/{}']
  - code: |
      import httpx
      httpx.Client().send(httpx.Request("PUT", "http://docks/berths"))
    facts:
      - call PUT http://docks/berths
  - code: |
      from authlib.integrations.httpx_client import AsyncOAuth2Client
      async def berths():
          await AsyncOAuth2Client("id", base_url="http://docks").get("/berths")
    facts: ['call GET http://docks/berths']
