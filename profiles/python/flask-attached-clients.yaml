name: flask-attached-clients
about: An HTTP session that is kept as an attribute of a Flask application, known by its name and by the URL that it is given.
languages: [python]
imports: [flask, quart]
triggers: [current_app.client, current_app.session, current_app.http]
rules:
  - on: flask
    read: 'client|session|http(_client|_session)?'
    makes: {handle: flask-attached-client}
  - on: flask-attached-client
    call: '(?<verb>get|post|put|patch|delete)'
    when: arg(url) || matches(arg(0), '(?i)^(https?://|[$][{][\w.]*(url|endpoint)[:}])')
    emits: {http-call: {method: verb, url: arg(0 | url)}}
examples:
  - code: |
      from flask import current_app
      def load(id):
          current_app.client.get(f"http://tides/tables/{id}")
          current_app.http_session.post(url="http://tides/readings")
          current_app.session.get("user")
    facts:
      - call GET http://tides/tables/{}
      - call POST http://tides/readings
  - code: |
      from flask import current_app
      class Tides:
          def __init__(self):
              self.pool = current_app.client
          def table(self):
              return self.pool.get("http://tides/tables")
    facts:
      - call GET http://tides/tables
