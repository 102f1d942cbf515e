name: kotlin-lazy-clients
about: HTTP clients that Kotlin's `lazy` builds.
languages: [kotlin]
# Without a declared type, nothing else marks such a property as a client.
imports: [springframework.web.client, springframework.web.reactive.function.client, okhttp3., retrofit2., io.ktor.client, java.net.http]
triggers: ['lazy {', lazy(LazyThread]
rules:
  - on: handle
    read: value
    gives: this
examples:
  - code: |
      import org.springframework.web.client.RestClient
      class Quay(val given: Lazy<RestClient>) {
        private val docks by lazy { RestClient.create("http://docks") }
        private val tides = lazy(LazyThreadSafetyMode.NONE) { RestClient.create("http://tides") }
        private val shelf by lazy { Shelf.open("http://shelf") }
        fun book() = docks.post().uri("/berths").retrieve()
        fun look() = tides.value.get().uri("/next").retrieve()
        fun hail() = given.value.put().uri("http://tugs/jobs").retrieve()
        fun tidy() = shelf.delete().uri("/old").retrieve()
      }
    facts: [call POST http://docks/berths, call GET http://tides/next, call PUT http://tugs/jobs]
