# JavaScript with declarations rather than TypeScript, so that the browser tests can import it as it is.
version: v2
clean: true
plugins:
  - local: protoc-gen-es
    out: mobile_client/shared_web/generated
    opt: [target=js+dts, import_extension=js]
