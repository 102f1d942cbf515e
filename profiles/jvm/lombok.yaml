name: lombok
about: The getters that Lombok generates for a field that holds a client.
languages: [java]
imports: [lombok.]
getters: [Getter, Data]
examples:
  - files:
      Peers.java: |
        import lombok.Getter;
        import org.springframework.web.client.RestTemplate;
        class Peers { @Getter private final RestTemplate rest = new RestTemplate(); }
      Desk.java: |
        class Desk {
          Peers peers;
          void leave() {
            peers.getRest().delete("http://docks/berths");
            peers.getShelf().delete("http://docks/cranes");
          }
        }
    facts: [call DELETE http://docks/berths]
