services:
  witchspace:
    build:
      context: ../..
      dockerfile: deploy/docker/Dockerfile
    command: ["--set", "server.name=Witchspace"]
    ports:
      - "19840:19840/udp"
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    restart: unless-stopped

volumes:
  data:
