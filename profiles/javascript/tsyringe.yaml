name: tsyringe
about: Routers and settings that the tsyringe container injects by token.
languages: [javascript]
imports: [tsyringe]
dependencies: [tsyringe]
triggers: [ontainer.register]
rules:
  # A symbol stands for whatever is registered under it, so a router's mounts and routes pass through it.
  - call: 'Symbol(\.for)?'
    makes: {handle: express, token: yes}
  - annotation: inject
    when: is(arg(0), 'express') && arg(0).token && matches(name, '(?i)router$')
    gives: arg(0)
  - read: 'tsyringe\.container'
    makes: {handle: tsyringe}
  - type: 'tsyringe[\w/]*\.DependencyContainer'
    makes: {handle: tsyringe}
  - on: tsyringe
    call: createChildContainer
    gives: this
  - on: tsyringe
    call: register
    gives: this
    emits: {mount: {parent: arg(0), child: "[call(arg(1).useFactory), arg(1).useValue]"}}
  # A type of the repository's that has no `get` holds its own values.
  - annotation: inject
    when: matches(name, '^_?config$') && (not(is(declared_type, 'object')) || matches([keys(declared_type), methods(declared_type)], '^get$'))
    gives: setting('')
  - on: tsyringe
    call: resolve
    when: is(arg(0), 'class')
    gives: call(arg(0))
examples:
  - files:
      boats.ts: |
        import { Router } from "express";
        export const BOATS = Symbol("boats");
        export const CREW = Symbol("crew");
        export const boats = () => { const router = Router(); router.get("/:id", show); return router; };
        export const crew = Router().post("/shifts", add);
      wiring.ts: |
        import { container } from "tsyringe";
        import { BOATS, CREW, boats, crew } from "./boats";
        container.register(BOATS, { useFactory: boats });
        container.register(CREW, { useValue: crew });
      server.ts: |
        import express, { Router } from "express";
        import { inject, injectable } from "tsyringe";
        import { BOATS, CREW } from "./boats";
        @injectable()
        export class Server {
          app = express();
          constructor(@inject(BOATS) private boatsRouter: Router, @inject(CREW) private crewRouter: Router) {}
          build() {
            this.app.use("/boats", this.boatsRouter);
            this.app.use("/crew", this.crewRouter);
            this.crewRouter.get("/cooks", list);
          }
        }
    facts:
      - route GET /boats/:id
      - route POST /crew/shifts
      - route GET /crew/cooks
  - code: |
      import express, { Router } from "express";
      import { container, inject } from "tsyringe";
      const OARS = Symbol("oars"), SAILS = Symbol("sails");
      function addAll(rows) { rows.forEach((row) => { container.register(row.token, row.provider); }); }
      addAll([
        { token: OARS, provider: { useValue: Router().get("/long", list) } },
        { token: SAILS, provider: { useValue: Router().get("/torn", list) } },
      ]);
      class Server {
        constructor(@inject(OARS) oarsRouter: Router, @inject(SAILS) sailsRouter: Router) {
          express().use("/oars", oarsRouter).use("/sails", sailsRouter);
        }
      }
    facts: [route GET /oars/long, route GET /sails/torn]
  - code: |
      import { inject } from "tsyringe";
      interface Reader { get: (key: string) => string }
      export class Tides {
        constructor(@inject("Config") private config: Reader, @inject("Cache") private cache: Reader) {}
        next() { return fetch(this.config.get("tides.url") + "/next"); }
        last() { return fetch(this.cache.get("tides.url") + "/last"); }
      }
    facts: ['call GET ${tides.url}/next', 'call GET {}/last']
  - code: |
      import { inject } from "tsyringe";
      class Links { tides = "http://tides"; }
      export class Tides {
        constructor(@inject("Links") private config: Links) {}
        next() { return fetch(this.config.tides + "/next"); }
      }
    facts: ['call GET http://tides/next']
  - code: |
      import { container } from "tsyringe";
      class Tides { load(path: string) { return fetch("http://tides" + path); } }
      container.resolve(Tides).load("/next");
    facts: ['call GET http://tides/next']
