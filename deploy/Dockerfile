# From the top of the checkout: docker build -f deploy/Dockerfile -t swarmchess-lichessbot .
FROM golang:1.26 AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN go mod download
COPY . .
RUN CGO_ENABLED=0 go build -trimpath -ldflags '-s -w' -o /out/lichessbot ./cmd/lichessbot && mkdir -p /out/data && mkdir -m 1777 /out/tmp

FROM scratch
COPY --from=build /etc/ssl/certs/ca-certificates.crt /etc/ssl/certs/
COPY --from=build --chown=65532:65532 /out/ /
USER 65532:65532
# The games are saved here, and a swarmchess.yaml here is read.
WORKDIR /data
VOLUME /data
ENTRYPOINT ["/lichessbot"]
