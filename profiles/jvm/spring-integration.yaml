name: spring-integration
about: The Kafka, AMQP, JMS and HTTP adapters of Spring Integration's Java DSL.
languages: [java, kotlin]
imports: [springframework.integration]
triggers: [.outboundAdapter(, .outboundChannelAdapter(, .outboundGateway(, .inboundAdapter(, .inboundChannelAdapter(, .inboundGateway(, .messageDrivenChannelAdapter(]
rules:
  - call: 'Kafka\.messageDrivenChannelAdapter'
    when: is(arg(-1), 'text|list')
    each: rest(1)
    emits: {consume: {if: "is(item, 'text')", broker: kafka, from: item}}
  - call: 'Kafka\.outbound(ChannelAdapter|Gateway)'
    makes: {handle: integration-kafka}
  - on: integration-kafka
    call: topic
    when: is(arg(0), 'text')
    emits: {produce: {broker: kafka, to: arg(0)}}

  - call: 'Amqp\.inbound(Adapter|Gateway)'
    each: rest(1)
    emits: {consume: {if: "is(item, 'text')", broker: rabbitmq, from: item}}
  - call: 'Amqp\.outbound(Adapter|Gateway)'
    makes: {handle: integration-amqp}
  - on: integration-amqp
    call: exchangeName
    updates: {exchange: arg(0)}
    emits:
      produce:
        if: not(followed_by('routingKey'))
        broker: rabbitmq
        to: arg(0)
        key: this.key
  - on: integration-amqp
    call: routingKey
    updates: {key: arg(0)}
    emits:
      produce:
        if: not(this.is_computed || followed_by('exchangeName|exchangeNameExpression|exchangeNameFunction'))
        broker: rabbitmq
        to: this.exchange
        key: arg(0)
  # Without its exchange, a key would be taken for a queue's name.
  - on: integration-amqp
    call: 'exchangeName(Expression|Function)'
    updates: {is_computed: yes}

  - call: 'Jms\.(messageDrivenChannelAdapter|inbound(Adapter|Gateway))'
    makes: {handle: integration-jms-in}
  - on: integration-jms-in
    call: '(requestD|d)estination'
    emits: {consume: {broker: jms, from: arg(0)}}
  - call: 'Jms\.outbound(Adapter|Gateway)'
    makes: {handle: integration-jms-out}
  - on: integration-jms-out
    call: '(requestD|d)estination'
    when: not(is(arg(0), 'function'))
    emits: {produce: {broker: jms, to: arg(0)}}

  - call: '(Http|WebFlux)\.inbound(ChannelAdapter|Gateway)'
    makes: {handle: integration-http-in, paths: args, methods: "['GET', 'POST']"}
    emits: {route: {if: not(followed_by('requestMapping')), method: result.methods, path: args}}
  # A lambda with a block returns nothing, which leaves the method open.
  - on: integration-http-in
    call: requestMapping
    gives: this
    emits: {route: {method: "call(arg(0), this).methods", path: this.paths}}
  - on: integration-http-in
    call: methods
    updates: {methods: args}
  - call: '(Http|WebFlux)\.outbound(ChannelAdapter|Gateway)'
    when: is(call(arg(0)) ?? arg(0), 'text')
    makes: {handle: integration-http, url: call(arg(0)) ?? arg(0)}
    emits:
      http-call:
        if: not(followed_by('httpMethod'))
        method: if(not(followed_by('httpMethodExpression|httpMethodFunction')), 'POST')
        url: result.url
  - on: integration-http
    call: httpMethod
    emits: {http-call: {method: arg(0), url: this.url}}

  - on: [integration-kafka, integration-amqp, integration-jms-in, integration-jms-out, integration-http-in, integration-http]
    call: '\w+'
    gives: this
examples:
  - code: |
      import org.springframework.integration.dsl.IntegrationFlow;
      class Mill {
        IntegrationFlow grain() {
          return IntegrationFlow.from(Kafka.messageDrivenChannelAdapter(consumers, "grain"))
            .handle(Kafka.outboundChannelAdapter(producers).sync(true).topic("flour")).get();
        }
        IntegrationFlow sacks() {
          return IntegrationFlow.from(Amqp.inboundAdapter(rabbit, "sacks"))
            .handle(Amqp.outboundAdapter(template).exchangeName("carts").routingKey("full")).get();
        }
        Object anywhere() { return Amqp.outboundAdapter(template).exchangeNameExpression("headers.to").routingKey("empty"); }
        IntegrationFlow bran() {
          return IntegrationFlow.from(Jms.messageDrivenChannelAdapter(jms).destination("bran"))
            .channel("sieve").handle(Jms.outboundAdapter(jms).destination("feed")).get();
        }
        IntegrationFlow orders() {
          return IntegrationFlow.from(Http.inboundGateway("/orders"))
            .handle(Http.outboundGateway("http://barn/stock").httpMethod(HttpMethod.GET))
            .handle(Http.outboundChannelAdapter("http://bakery/loaves")).get();
        }
      }
    facts:
      - consume broker=kafka from=grain
      - produce broker=kafka to=flour
      - consume broker=rabbitmq from=sacks
      - produce broker=rabbitmq to=carts key=full
      - consume broker=jms from=bran
      - produce broker=jms to=feed
      - route GET /orders
      - route POST /orders
      - call GET http://barn/stock
      - call POST http://bakery/loaves
  - code: |
      import org.springframework.integration.webflux.dsl.WebFlux;
      class Silo {
        Object fill() { return WebFlux.inboundGateway("/bins", "/vats").id("fill").requestMapping(m -> m.methods(HttpMethod.PUT).consumes("text/csv")); }
        Object weigh() { return WebFlux.inboundChannelAdapter("/scales").requestMapping(m -> m.params("unit")); }
        Object sweep() { return WebFlux.inboundGateway("/floor").requestMapping(m -> { m.methods(HttpMethod.DELETE); }); }
        Object ask() { return WebFlux.outboundGateway(m -> "http://barn/bales/" + m.getPayload()).httpMethod(HttpMethod.GET); }
        Object tell() { return WebFlux.outboundChannelAdapter(URI.create("http://barn/news"), client); }
        Object relay() { return WebFlux.outboundGateway(m -> m.getHeaders().get("to")); }
      }
    facts:
      - route PUT /bins
      - route PUT /vats
      - route GET /scales
      - route POST /scales
      - route ANY /floor
      - call GET http://barn/bales/{}
      - call POST http://barn/news
