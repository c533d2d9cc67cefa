FROM python:3.13-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/skillbook \
 && /opt/skillbook/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home skillbook \
 && install -d -o skillbook -g skillbook -m 700 /data
COPY --from=build /opt/skillbook /opt/skillbook
ENV PATH=/opt/skillbook/bin:$PATH SKILLBOOK_DATA=/data PYTHONUNBUFFERED=1
USER skillbook
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=15s --timeout=10s --start-period=60s \
  CMD ["python", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/health/')"]
CMD ["skillbook", "--lan"]
