name: javascript-packaged-request
about: A function from a package named like `acme-request`, called with a method and a URL.
languages: [javascript]
triggers: ["-request')", '-request")']
rules:
  # Many such packages do something to a request other than send it.
  - read: '(@[\w-]+/)?[\w-]+-request'
    when: >-
      not(matches(name, '(^|[/-])(graphql|pull|sign\w*|mock\w*|fake|stub|test|parse|format|validate|verify|log|build|create|clone|serialize|normalize|match|is|to)-'))
    makes:
      handle: packaged-request
      is_client: matches(name, '(^|[/-])(https?|ajax|xhr|fetch|rest|api|json|send|make|retry|a?sync|then|promise)-request$')
  # A method and a URL also describe a request that is audited, hashed or printed. So either the name
  # says that it is sent, or an option that only a sender has a use for.
  - on: packaged-request
    call: '\(\)'
    when: >-
      is(arg(0), 'record') && matches(arg(0).url ?? arg(0).uri, '^(https?://|[$]?[{])')
      && (matches(arg(0).method, '(?i)^(get|post|put|patch|delete|head|options|[$]?[{].*)$') || is(arg(0).method, 'unknown'))
      && (this.is_client || matches(keys(arg(0)),
      '^(json|qs|form(Data)?|timeout|retry|retries|agent|gzip|simple|responseType|resolveWithFullResponse|follow(All)?Redirects?)$'))
    emits: {http-call: {method: arg(0).method, url: arg(0).url ?? arg(0).uri}}
examples:
  - code: |
      const send = require('fleet-request');
      const parse = require('parse-request');
      send({ method: 'PUT', url: `${process.env.LOCKS}/gates/${id}`, json: true });
      parse({ url: '/gates' });
      const sign = require('@fleet/sign-request');
      const describe = require('audit-request');
      sign({ method: 'GET', url: 'http://locks/gates' });
      describe({ method: 'GET', url: '/gates' });
    facts: ['call PUT ${LOCKS}/gates/{}']
  - code: |
      const send = require('@fleet/http-request');
      const audit = require('audit-request');
      const trace = require('trace-request');
      const hash = require('hash-request');
      const curlify = require('curlify-request');
      const purchase = require('purchase-request');
      const call = (method, url) => send({ method, url });
      call('DELETE', 'http://locks/gates');
      audit({ method: 'GET', url: 'http://locks/keys', user }, done);
      app.use((req) => trace({ method: req.method, url: `${req.protocol}://${req.host}/gates` }));
      const key = hash({ method: 'GET', url: `${process.env.LOCKS}/levels`, headers });
      console.log(curlify({ method: 'POST', url: 'http://locks/boats', body }));
      purchase({ method: 'card', url: 'https://shop/thanks', timeout: 600 });
    facts: ['call DELETE http://locks/gates']
