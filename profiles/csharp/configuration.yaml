name: dotnet-configuration
about: IConfiguration, host builders, options classes and ConfigurationManager.
languages: [csharp]
triggers: ['.Configure<', 'AddOptions<', 'AddOptionsWithValidateOnStart<']
rules:
  - type: 'IConfiguration(Root|Manager)?|ConfigurationManager'
    gives: setting('')
  - call: ConfigurationBuilder
    gives: setting('')
  - read: '(Web)?ConfigurationManager\.AppSettings|ConfigurationSettings\.AppSettings'
    gives: setting('')
  - read: '(Web)?ConfigurationManager\.ConnectionStrings'
    gives: setting('ConnectionStrings')
  - call: '(WebApplication|Host|WebAssemblyHostBuilder|MauiApp|FunctionsApplication)\.Create(Builder|SlimBuilder|ApplicationBuilder|Default)'
    makes: {handle: dotnet-host, Configuration: setting('')}
  - type: 'IHostApplicationBuilder|(Web|Host)ApplicationBuilder|WebAssemblyHostBuilder|(Web)?HostBuilderContext|MauiAppBuilder'
    makes: {handle: dotnet-host, Configuration: setting('')}
  - on: dotnet-host
    read: 'Services|Host|WebHost|Logging'
    gives: this
  - on: dotnet-host
    call: Build
    gives: this
  - on: unknown
    read: Configuration
    gives: setting('')

  - on: setting
    call: 'Get(Required)?Section'
    gives: lookup(this, arg(0))
  - on: setting
    call: 'Get(Required)?Value'
    gives: either(lookup(this, arg(0)), arg(1))
  - on: setting
    call: 'Get(Required)?ConnectionString'
    gives: lookup(this, 'ConnectionStrings.' + arg(0))
  - on: setting
    call: GetServiceUri
    gives: "'http://' + arg(0)"
  - on: setting
    call: 'Get|Build|SetBasePath|Add(JsonFile|EnvironmentVariables|CommandLine|UserSecrets|InMemoryCollection)'
    gives: this
  - on: setting
    read: 'Value|CurrentValue'
    gives: this

  # Settings that are bound by hand and registered as an instance go by their class's name.
  - declares: '(?<whole>(?<stem>\w+?)(Settings|Options|Configuration|Config))'
    members: setting(whole + '.' + name, setting(stem + '.' + name))

  # An options class reads `options.CLASS`, which its registration points at a section.
  - type: 'IOptions(Snapshot|Monitor)?'
    gives: setting('options.' + type_of(type_arg(0)))
  - on: any
    call: Configure
    when: has(type_arg(0)) && is(arg(-1), 'setting')
    each: "[keys(type_arg(0)), '']"
    emits:
      setting:
        key: "'options.' + type_of(type_arg(0)) + if(has(item), '.' + item, '')"
        value: if(has(item), either(lookup(arg(-1), item), lookup(type_arg(0), item)), arg(-1))
  - on: any
    call: Configure
    when: argc == 1 && is(type_arg(0), 'object') && is(arg(0), 'function')
    each: keys(changed(merge(null), arg(0)))
    emits:
      setting:
        if: is(lookup(changed(merge(null), arg(0)), item), 'text')
        key: "'options.' + type_of(type_arg(0)) + '.' + item"
        value: lookup(changed(merge(null), arg(0)), item)
  - on: any
    call: 'AddOptions(WithValidateOnStart)?'
    when: has(type_arg(0))
    makes: {handle: dotnet-options, of: type_arg(0)}
  - on: dotnet-options
    call: 'Bind|BindConfiguration'
    updates: {section: "if(name == 'Bind', arg(0), setting(arg(0)))"}
    each: "[keys(this.of), '']"
    emits:
      setting:
        key: "'options.' + type_of(this.of) + if(has(item), '.' + item, '')"
        value: if(has(item), either(lookup(result.section, item), lookup(this.of, item)), result.section)
  - on: dotnet-options
    call: 'Validate\w*'
    gives: this
examples:
  - code: |
      var builder = WebApplication.CreateBuilder(args);
      var links = builder.Configuration.GetSection("Links");
      var http = new HttpClient();
      await http.GetAsync(links["Audit"] + "/entries");
      await http.PutAsync(links.GetValue<string>("Mail", "http://mail") + "/drafts", null);
      await http.DeleteAsync(links.Get<Links>().Files + "/tmp");
    facts:
      - call GET ${Links.Audit}/entries
      - call PUT ${Links.Mail:http://mail}/drafts
      - call DELETE ${Links.Files}/tmp
  - code: |
      class Startup {
        public Startup(IConfiguration configuration) { Configuration = configuration; }
        public IConfiguration Configuration { get; }
        public void ConfigureServices(IServiceCollection services) {
          services.Configure<Tolls>(Configuration.GetSection(Tolls.Section));
          services.AddOptions<Fares>().BindConfiguration("Pricing").ValidateOnStart();
          services.Configure<JsonOptions>(json => json.WriteIndented = true);
        }
      }
      class Tolls { public const string Section = "Road"; public string Url { get; set; } }
      class Gate(IOptions<Tolls> options) {
        readonly Tolls tolls = options.Value;
        Task Pay() => new HttpClient().PostAsync($"{tolls.Url}/payments", null);
      }
    facts:
      - setting key=options.Tolls value=${Road}
      - setting key=options.Tolls.Section value=${Road.Section:Road}
      - setting key=options.Tolls.Url value=${Road.Url}
      - setting key=options.Fares value=${Pricing}
      - call POST ${options.Tolls.Url}/payments
  - code: |
      class BellSettings { public string Url { get; set; } }
      class Tower(BellSettings settings) { Task Ring() => new HttpClient().GetAsync(settings.Url + "/peal"); }
    facts: ['call GET ${BellSettings.Url:${Bell.Url}}/peal']
  - code: |
      class Chimes {
        void Ring() {
          var http = new HttpClient();
          http.GetAsync(WebConfigurationManager.AppSettings["BellsUrl"] + "/peal");
          http.GetAsync(System.Web.Configuration.WebConfigurationManager.AppSettings["GongsUrl"] + "/strike");
        }
      }
    facts: ['call GET ${BellsUrl}/peal', 'call GET ${GongsUrl}/strike']
  - code: |
      var builder = WebApplication.CreateBuilder(args);
      builder.Services.Configure<Tolls>(tolls => tolls.Url = "http://tolls");
      builder.Services.Configure<Fares>(fares => {
        fares.Url = builder.Configuration["FaresUrl"];
        fares.Clock = new Clock();
      });
      builder.Services.Configure<CookieOptions>(cookie => cookie.Path = "/");
      class Tolls { public string Url { get; set; } public string Spare { get; set; } = "http://spare"; }
      class Fares { public string Url { get; set; } public Clock Clock { get; set; } }
    facts: ['setting key=options.Tolls.Url value=http://tolls', 'setting key=options.Fares.Url value=${FaresUrl}']
