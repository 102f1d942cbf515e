name: jms
about: JMS through Spring's template, client and listeners, message-driven beans, or a session or context.
languages: [java, kotlin]
imports: [springframework.jms, javax.jms, jakarta.jms]
triggers: [JmsTemplate, JmsOperations, JmsMessagingTemplate, '@JmsListener', '@MessageDriven', .createProducer(, .createSender(, .createPublisher(, .createConsumer(, .createReceiver(, .createSubscriber(, .createDurable, .createShared, JmsClient, JmsMessageOperations, SimpleJmsListenerEndpoint, DefaultMessageListenerContainer, .setDestinationName(]
rules:
  - type: 'JmsTemplate|JmsOperations'
    makes: {handle: jms-template}
  - type: 'JmsMessagingTemplate|JmsMessageOperations'
    makes: {handle: jms-template, takes_class: yes}
  - on: jms-template
    assign: 'defaultDestination(Name)?'
    updates: {destination: arg(0)}
  - on: jms-template
    call: 'setDefaultDestination(Name)?'
    updates: {destination: arg(0)}
  - on: jms-template
    call: 'getDefaultDestination(Name)?'
    gives: this.destination
  - on: jms-template
    call: 'send(AndReceive)?|convertAndSend|convertSendAndReceive'
    when: >-
      argc == 1 || (name == 'convertAndSend' && argc == 2 && is(arg(1), 'function'))
      || (name == 'convertSendAndReceive' && (argc == 2 || (argc == 3 && is(arg(2), 'function'))))
    emits: {produce: {broker: jms, to: &default "this.destination ?? setting('spring.jms.template.default-destination')"}}
  - on: jms-template
    call: 'send(AndReceive)?|convertAndSend|convertSendAndReceive'
    emits: {produce: {broker: jms, to: arg(0)}}
  - on: jms-template
    call: 'receive(Selected)?(AndConvert)?'
    # A lone argument may be a selector, or the class to convert to.
    when: argc == 0 || (argc == 1 && (matches(name, 'Selected') || (this.takes_class && name == 'receiveAndConvert')))
    emits: {consume: {broker: jms, from: *default}}
  - on: jms-template
    call: 'receive(Selected)?(AndConvert)?'
    emits: {consume: {broker: jms, from: arg(0)}}
  - type: JmsClient
    makes: {handle: jms-client}
  - call: 'JmsClient\.(create|builder)'
    makes: {handle: jms-client}
  - on: jms-client
    call: destination
    updates: {destination: arg(0)}
  - on: jms-client
    call: 'send(AndReceive)?'
    emits: {produce: {broker: jms, to: this.destination}}
  - on: jms-client
    call: receive
    emits: {consume: {broker: jms, from: this.destination}}
  - on: jms-client
    call: 'with\w+|message(Converter|PostProcessor)|build'
    gives: this
  - type: 'SimpleJmsListenerEndpoint|DefaultMessageListenerContainer|jms\.listener\.SimpleMessageListenerContainer'
    makes: {handle: jms-container}
  - on: jms-container
    call: 'setDestination(Name)?'
    emits: {consume: {broker: jms, from: arg(0)}}
  - on: jms-container
    assign: 'destination(Name)?'
    emits: {consume: {broker: jms, from: arg(0)}}
  - annotation: JmsListener
    emits:
      - consume: {broker: jms, from: placeholders(arg(destination)), handler: "class + '.' + function"}
      - produce: {if: "annotation('SendTo').arg(0 | value)", broker: jms, to: "placeholders(annotation('SendTo').arg(0 | value))"}
  - annotation: MessageDriven
    each: arg(activationConfig)
    emits:
      consume:
        if: matches(item.arg(propertyName), '^destination(Lookup)?$')
        broker: jms
        from: item.arg(propertyValue)
        handler: class

  - call: 'ActiveMQ(Queue|Topic)'
    gives: arg(0)
  - on: any
    call: 'create(Queue|Topic)'
    gives: arg(0)
  - type: 'InitialContext|naming\.Context'
    makes: {handle: jndi}
  - on: jndi
    call: lookup
    gives: arg(0)
  - annotation: Resource
    when: matches(type_of(declared_type), '^(Queue|Topic|Destination)$')
    gives: arg(lookup | mappedName)
  - on: any
    call: 'create(Producer|Sender|Publisher)'
    makes: {handle: jms-producer, destination: arg(0)}
  - on: jms-producer
    call: 'send|publish'
    emits: {produce: {broker: jms, to: "this.destination ?? arg(0)"}}
  - on: jms-producer
    call: 'set\w+|clearProperties'
    gives: this
  - on: any
    call: 'create(Shared)?(Durable)?(Consumer|Receiver|Subscriber)'
    when: is(arg(0), 'text')
    emits: {consume: {broker: jms, from: arg(0)}}
examples:
  - code: |
      import jakarta.jms.*;
      class Post {
        JmsTemplate jms;
        void run(Session session, JMSContext context, Letter letter) {
          jms.convertAndSend("letters", letter);
          Queue parcels = session.createQueue("parcels");
          MessageProducer producer = session.createProducer(parcels);
          producer.send(session.createTextMessage("a"));
          context.createProducer().send(context.createTopic("news"), "b");
          session.createConsumer(session.createQueue("returns"));
          session.createQueue("idle");
        }
        @JmsListener(destination = "${post.inbox}") void sort(Letter letter) {}
      }
      @MessageDriven(activationConfig = {
        @ActivationConfigProperty(propertyName = "destination", propertyValue = "cards"),
        @ActivationConfigProperty(propertyName = "acknowledgeMode", propertyValue = "Auto-acknowledge")})
      class Cards implements MessageListener {}
    facts:
      - produce broker=jms to=letters
      - produce broker=jms to=parcels
      - produce broker=jms to=news
      - consume broker=jms from=returns
      - consume broker=jms from=${post.inbox} handler=Post.sort
      - consume broker=jms from=cards handler=Cards
  - code: |
      import org.springframework.jms.core.JmsClient;
      class Depot {
        JmsClient client;
        JmsTemplate template;
        void run(Session session) {
          client.destination("vans").withTimeToLive(500).send("load");
          JmsClient.create(factory).destination("sacks").receive(String.class);
          client.destination("idle");
          template.receiveSelected("stamps", "price > 1");
          session.createProducer((Queue) new InitialContext().lookup("jms/rounds")).send(message);
          SimpleJmsListenerEndpoint endpoint = new SimpleJmsListenerEndpoint();
          endpoint.setDestination("boxes");
        }
      }
    facts:
      - produce broker=jms to=vans
      - consume broker=jms from=sacks
      - consume broker=jms from=stamps
      - produce broker=jms to=jms/rounds
      - consume broker=jms from=boxes
  - code: |
      import org.springframework.jms.listener.SimpleMessageListenerContainer;
      class Counter {
        JmsMessagingTemplate template;
        void ask() {
          template.convertSendAndReceive("how much?", Price.class);
          template.convertSendAndReceive("prices", "how much?", Price.class);
          template.receiveAndConvert(Price.class);
          template.receiveAndConvert("quotes", Price.class);
        }
        void stamp(JMSContext context) {
          context.createProducer().clearProperties().setJMSReplyTo(context.createQueue("receipts")).send(context.createQueue("franking"), "a");
        }
        void watch() {
          DefaultMessageListenerContainer container = new DefaultMessageListenerContainer();
          container.setDestination(new ActiveMQQueue("tills"));
        }
        void listen() {
          SimpleMessageListenerContainer container = new SimpleMessageListenerContainer();
          container.setDestinationName("bells");
          label.setDestinationName("Oslo");
        }
      }
    facts:
      - produce broker=jms to=${spring.jms.template.default-destination}
      - produce broker=jms to=prices
      - consume broker=jms from=${spring.jms.template.default-destination}
      - consume broker=jms from=quotes
      - produce broker=jms to=franking
      - consume broker=jms from=tills
      - consume broker=jms from=bells
  - language: kotlin
    code: |
      import org.springframework.jms.core.JmsTemplate
      fun wire(factory: ConnectionFactory) {
        val template = JmsTemplate(factory)
        template.defaultDestinationName = "letters"
        template.convertAndSend("dear all")
        val container = DefaultMessageListenerContainer()
        container.destinationName = "cards"
      }
    facts: [produce broker=jms to=letters, consume broker=jms from=cards]
