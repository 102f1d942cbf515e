name: requests
about: The requests library and its sessions.
languages: [python]
triggers: [to_thread(requests, threadpool(requests, requests., import requests, from requests, CachedSession(, FuturesSession(, OAuth2Session(, OAuth1Session(, "  requests\n", "requests \\"]
rules:
  - read: requests
    makes: {handle: requests, is_module: yes}
  - type: 'requests(\.sessions)?\.[Ss]ession'
    makes: {handle: requests}
  - extends: 'requests(\.sessions)?\.Session'
    makes: {handle: requests}
  - call: 'requests(\.sessions)?\.[Ss]ession'
    makes: {handle: requests}
  - call: 'requests_\w+(\.\w+)*\.(Cached|Futures|OAuth[12])Session|authlib\.integrations\.requests_client\.OAuth[12]Session'
    makes: {handle: requests}
  - call: 'requests\.(?<verb>get|post|put|patch|delete|head|options)'
    emits: {http-call: {method: verb, url: arg(0 | url)}}
  - call: 'requests\.(request|Request)'
    emits: {http-call: {method: arg(0 | method), url: arg(1 | url)}}
  - call: 'requests(\.models)?\.PreparedRequest'
    makes: {handle: requests-prepared}
  - on: requests-prepared
    call: prepare_url
    updates: {url: arg(0 | url)}
  - on: requests
    call: '(?<verb>get|post|put|patch|delete|head|options)'
    emits: {http-call: {method: verb, url: arg(0 | url)}}
  - on: requests
    call: request
    emits: {http-call: {method: arg(0 | method), url: arg(1 | url)}}
  # Blocking calls are handed to a thread.
  - call: 'asyncio\.to_thread|(starlette|fastapi)\.concurrency\.run_in_threadpool'
    when: matches(qualified(arg(0)), '^requests\.(get|post|put|patch|delete|head)$')
    emits: {http-call: {method: symbol(arg(0)), url: arg(1 | url)}}
  - call: 'cachecontrol(\.wrapper)?\.CacheControl'
    gives: arg(0 | sess)
examples:
  - code: |
      import requests as r
      from requests import post
      post(url="http://a/x", json={})
      with r.Session() as session:
          session.request("DELETE", "http://a/y")
      params.get("/z")
    facts: ['call POST http://a/x', 'call DELETE http://a/y']
  - code: |
      from requests_oauthlib import OAuth2Session
      OAuth2Session("a").post("http://docks/berths")
    facts:
      - call POST http://docks/berths
  - code: |
      import requests
      prepared = requests.PreparedRequest()
      prepared.prepare_url("http://docks/berths", {"free": 1})
      requests.get(prepared.url)
    facts:
      - call GET http://docks/berths
  - code: |
      import asyncio, requests
      async def berths():
          await asyncio.to_thread(requests.post, "http://docks/berths")
          await asyncio.to_thread(print, "http://docks/cranes")
    facts: ['call POST http://docks/berths']
  - code: |
      import requests
      from cachecontrol import CacheControl
      def berths():
          return (
              requests
              .get("http://docks/berths")
              .json()
          )
      def tides():
          cached = CacheControl(requests.Session())
          cached.get("http://tides/next")
    facts: ['call GET http://docks/berths', 'call GET http://tides/next']
