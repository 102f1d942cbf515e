name: masstransit
about: MassTransit's publishers, consumers, request clients and state machines, matched by qualified type.
languages: [csharp]
imports: [MassTransit, IPublishEndpoint, ISendEndpointProvider, ConsumeContext<, IRequestClient<]
dependencies: [MassTransit]
triggers: [IPublishEndpoint, ISendEndpoint, IBus, ConsumeContext, RequestClient<, IMessageScheduler, Consumer<, ConsumerBase<, MassTransitStateMachine<, Bus.Factory, .Handler<, InitiatedBy, Orchestrates<, Observes<]
rules:
  - type: 'IPublishEndpoint|ISendEndpoint(Provider)?|IBus(Control)?|IMessageScheduler'
    makes: {handle: masstransit}
  - type: 'ConsumeContext|BehaviorContext'
    makes: {handle: masstransit, Message: type_arg(1) ?? type_arg(0)}
  - call: 'Bus\.Factory\.CreateUsing(RabbitMq|AzureServiceBus|AmazonSqs|ActiveMq)'
    makes: {handle: masstransit}
  - on: masstransit
    call: 'Get(Publish)?SendEndpoint'
    gives: this
  - on: [masstransit, masstransit-activity]
    call: Init
    gives: type_arg(0)
  # A wrapper's own type parameter says less than the message that it is given.
  - on: masstransit
    call: 'Publish|Send|Request|Schedule(Send|Publish)|(Publish|Send)Batch'
    emits:
      produce:
        type: >-
          qualified(if(matches(type_of(type_arg(0)), '^([^T{]|T[^A-Z])'), type_arg(0),
            if(matches(name, '^Schedule'), if(is(arg(2), 'object'), arg(2), arg(1)), if(is(arg(0), 'text'), arg(1), either(arg(0))))))
  - type: IRequestClient
    makes: {handle: masstransit-request, of: type_arg(0)}
  - on: [masstransit, unknown]
    call: CreateRequestClient
    makes: {handle: masstransit-request, of: type_arg(0)}
  - on: masstransit-request
    call: 'GetResponse|Create'
    emits: {produce: {type: qualified(this.of)}}
  # A request client sends one type, also through a generic extension method from another package.
  - on: masstransit-request
    call: '\w+'
    when: has(type_arg(0))
    emits: {produce: {type: qualified(this.of)}}

  - extends: '\w*Consumer(Base)?'
    when: matches(type_of(type_arg(0)), '^([^T{]|T[^A-Z])') && not(has(type_arg(1)) || type_of(type_arg(0)) == 'Fault')
    emits:
      consume:
        type: qualified(if(type_of(type_arg(0)) == 'Batch', type_arg(0, type_arg(0)), type_arg(0)))
        handler: class
  - extends: 'InitiatedBy(OrOrchestrates)?|Orchestrates|Observes'
    emits: {consume: {type: qualified(type_arg(0)), handler: class}}
  - on: unknown
    call: Handler
    when: has(type_arg(0))
    emits: {consume: {type: qualified(type_arg(0))}}

  - extends: MassTransitStateMachine
    makes: {handle: masstransit-saga}
  - on: masstransit-saga
    call: When
    makes: {handle: masstransit-activity}
    emits: {consume: {if: "has(type_arg(0, arg(0)))", type: "qualified(type_arg(0, arg(0)))", handler: class}}
  - on: masstransit-activity
    call: '(Publish|Send)(Async)?|Request'
    gives: this
    emits: {produce: {type: "qualified(call(arg(-1), this) ?? arg(-1))"}}
  - on: masstransit-activity
    call: '\w+'
    gives: this
examples:
  - code: |
      namespace Library.Events;
      record Lent(int Id);
      record Lost(int Id);
      record Fined(int Id);
      record Counted(int Id);
      record Local(int Id);
      class Desk(IPublishEndpoint bus, IMediator mediator, IRequestClient<Counted> counts) {
        async Task Lend(Loan loan) {
          var lent = loan.Adapt<Lent>();
          await bus.Publish(lent);
          await mediator.Publish(new Local(1));
          await counts.GetResponse<Total>(new { Id = 1 });
        }
      }
      class Fines : IConsumer<Lost>, IConsumer<Batch<Lent>> {
        public Task Consume(ConsumeContext<Lost> context) => context.Publish<Fined>(new { context.Message.Id });
      }
      abstract class Logged<TMessage> : IConsumer<TMessage> {}
    facts:
      - produce type=Library.Events.Lent
      - produce type=Library.Events.Counted
      - produce type=Library.Events.Fined
      - consume type=Library.Events.Lost handler=Fines
      - consume type=Library.Events.Lent handler=Fines
  - code: |
      record Lent(int Id);
      record Remind(int Id);
      class Loans : MassTransitStateMachine<LoanState> {
        public Event<Lent> WasLent { get; private set; }
        public Loans() {
          Initially(When(WasLent).PublishAsync(context => context.Init<Remind>(new { Id = 1 })).TransitionTo(Out));
        }
      }
    facts: ['consume type=Lent handler=Loans', 'produce type=Remind']
  - code: |
      record Lent(int Id);
      record Returned(int Id);
      record Price(int Id);
      class Loan : ISaga, InitiatedBy<Lent>, Orchestrates<Returned> {}
      class Fines : MassTransitStateMachine<FineState> {
        public Event<Lent> WasLent { get; private set; }
        public Fines() { Initially(When(WasLent).Request(Pricing, context => new Price(1))); }
      }
    facts:
      - consume type=Lent handler=Loan
      - consume type=Returned handler=Loan
      - consume type=Lent handler=Fines
      - produce type=Price
  - code: |
      using MassTransit;
      record Swept(int Id);
      class Sweeper(IServiceScopeFactory scopes) {
        async Task Run() {
          using var scope = scopes.CreateScope();
          var bus = scope.ServiceProvider.GetRequiredService<IPublishEndpoint>();
          await bus.Publish(new Swept(1));
        }
      }
    facts:
      - produce type=Swept
  - code: |
      using MassTransit;
      using Library.Plumbing;
      record Priced(int Id);
      record Idle(int Id);
      class Desk(IRequestClient<Priced> prices, IRequestClient<Idle> idle) {
        async Task Run() {
          idle.ToString();
          await prices.AskTwice<Priced, Total>(new { Id = 1 });
        }
      }
    facts:
      - produce type=Priced
