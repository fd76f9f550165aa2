FROM python:3.14-slim

ARG EXTRAS=demo,postgres
COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt "/src[$EXTRAS]" \
    && rm -r /src \
    && useradd --create-home --uid 10001 nearword \
    && install -d -o nearword -m 700 /data

USER nearword
# Kernels are compiled for the processor that runs them, so their cache belongs on the volume.
ENV NEARWORD_DATA_DIR=/data NUMBA_CACHE_DIR=/data/kernels
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=10s --start-period=30s CMD ["python", "-c", "import urllib.request as web; web.urlopen('http://127.0.0.1:8000/health')"]
ENTRYPOINT ["nearword"]
# Refused until there is a key: run the image with `keys create --scope admin` first.
CMD ["serve", "--host", "0.0.0.0"]
