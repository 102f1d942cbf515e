name: spring-core
about: Spring's beans, injected properties and discovery client.
languages: [java, kotlin]
imports: [org.springframework, '@Value(', '@ConfigurationProperties', '@Bean', '@Autowired']
dependencies: [springframework, spring-boot, spring-cloud]
providers: [Bean]
qualifiers: [Qualifier, Named, Resource]
primary: [Primary]
rules:
  # Of expressions, those that read one variable or split one property are understood.
  - annotation: Value
    when: matches(arg(0 | value), '^#\{(systemEnvironment|environment|systemProperties)\W')
    gives: setting(rewrite(arg(0 | value), '^#\{\w+\W+([\w.-]+).*', '$1'))
  - annotation: Value
    when: matches(arg(0 | value), '^#\{')
    gives: placeholders('${' + before(after(arg(0 | value), '${'), '}') + '}')
  - annotation: Value
    gives: placeholders(arg(0 | value))
  # A nested class is a section, so that its fields keep their defaults.
  - annotation: ConfigurationProperties
    members: >-
      if(is(declared_type, 'object') && is(result, 'object'), section((arg(0 | prefix | value) + '.' ?? '') + name),
      setting((arg(0 | prefix | value) + '.' ?? '') + name, result))
  - type: 'Environment|ConfigurableEnvironment|PropertyResolver'
    gives: setting('')
  - on: setting
    call: 'get(Required)?Property'
    gives: setting(arg(0), if(is(arg(-1), 'text') && not(argc == 1), arg(-1)))

  - type: 'DiscoveryClient|ReactiveDiscoveryClient|LoadBalancerClient|EurekaClient'
    makes: {handle: discovery}
  - on: discovery
    call: 'getInstances(ByVipAddress)?|choose|getNextServerFromEureka|getApplication'
    when: argc == 1 || argc == 2
    makes: {handle: discovered, name: arg(0)}
  - on: discovered
    call: 'get|getFirst|first(OrNull)?|random|stream|findFirst|findAny|orElseThrow|orElse|getInstances|iterator|next'
    gives: this
  - on: discovered
    call: 'getUri|getHomePageUrl'
    gives: "'lb://' + this.name"
  - on: discovered
    read: uri
    gives: "'lb://' + this.name"
  - on: discovered
    call: 'getHost|getHostName|getIPAddr|getServiceId'
    gives: this.name
  - on: discovered
    read: 'host|serviceId'
    gives: this.name
  - on: discovered
    read: '\d+'
    gives: this
examples:
  - files:
      Links.java: |
        @ConfigurationProperties(prefix = "links")
        class Links { private String audit = "http://audit"; }
      Caller.java: |
        import org.springframework.web.client.RestTemplate;
        class Caller {
          @Autowired RestTemplate http;
          @Autowired Links links;
          @Autowired DiscoveryClient registry;
          Caller(@Value("${mail.url:http://mail}") String mail) { this.mail = mail; }
          private final String mail;
          @Value("#{systemEnvironment['BINS_URL']}") String bins;
          void run() {
            http.delete(bins + "/full");
            http.delete(links.getAudit() + "/entries");
            http.put(UriComponentsBuilder.fromUriString(mail).path("/drafts").queryParam("a", 1).toUriString(), null);
            http.delete(registry.getInstances("files").get(0).getUri() + "/tmp");
          }
        }
    facts:
      - call DELETE ${links.audit:http://audit}/entries
      - call PUT ${mail.url:http://mail}/drafts
      - call DELETE lb://files/tmp
      - call DELETE ${BINS_URL}/full
  - code: |
      @ConfigurationProperties("peers")
      class Peers {
        private Peer tolls = new Peer();
        static class Peer { private String url = "http://tolls"; private String path; }
      }
      class Caller {
        RestTemplate http;
        Peers peers;
        void run() { http.delete(peers.getTolls().getUrl() + peers.getTolls().getPath()); }
      }
    facts: ['call DELETE ${peers.tolls.url:http://tolls}${peers.tolls.path}']
