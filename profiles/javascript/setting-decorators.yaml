name: javascript-setting-decorators
about: A field that a decorator such as `@Env('NAME')` fills from an environment variable.
languages: [javascript]
rules:
  - annotation: '\w*(Env|Config)\w*'
    when: matches(arg(0), '^[A-Z][A-Z0-9]*(_[A-Z0-9]+)+$')
    gives: setting(arg(0), if(is(result, 'text'), result))
examples:
  - code: |
      class Peers {
        @FromEnv("DOCKS_URL") docks!: string;
        @IsUrl() @ConfigValue("TIDES_URL") tides = "http://tides";
        @Column("TUGS_URL") tugs = "http://tugs";
      }
      export class Pilot {
        constructor(private peers: Peers) {}
        ask() { fetch(this.peers.docks + "/free"); fetch(this.peers.tides + "/next"); fetch(this.peers.tugs + "/jobs"); }
      }
    facts: ['call GET ${DOCKS_URL}/free', 'call GET ${TIDES_URL:http://tides}/next', call GET http://tugs/jobs]
