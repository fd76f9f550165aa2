services:
  nearword:
    build: .
    init: true
    restart: unless-stopped
    ports:
      - "127.0.0.1:8000:8000" # this machine only
    volumes:
      - data:/data

volumes:
  data:
